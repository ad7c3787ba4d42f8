# prevent_destroy cannot depend on a variable, so each protected object has a
# stand-in that carries it. The stand-in goes when the object would.
# The comment on its first line is for the error, which quotes that line.

locals {
  # A kind may match no object, so its form is all that shows a slip such as v1/Namespace.
  group_kind = "^(_|apps|autoscaling|batch|policy|[a-z0-9-]+(\\.[a-z0-9-]+)+)/[A-Z][A-Za-z0-9]*$"

  protected = {
    for id, object in local.included : id => true
    if contains(var.protect, id) || contains(var.protect, object.group_kind) || var.protect_annotated && object.keep
  }

  # The content whose change replaces an object, as a hash.
  fixed_content = merge(
    local.job_hashes,
    {
      for id, secret in local.secrets : id => sensitive(sha256(jsonencode([
        coalesce(lookup(secret, "type", null), "Opaque"),
        lookup(secret, "immutable", false) == true ? jsonencode(lookup(secret, "data", {})) : "",
      ])))
    },
    { for id in var.replaced_on_edit : id => sha256(var.manifests[id]) if can(local.protected[id]) },
    { for id in var.replaced_on_edit : id => sha256(jsonencode(local.filled_manifests[id])) if can(local.protected[id]) && can(local.templates[id]) },
  )
}

resource "terraform_data" "protected" { # To release one, run terraform state rm on the address below.
  for_each = local.protected

  triggers_replace = {
    resource    = local.resource_of[each.key]
    api_version = local.included[each.key].api_version
    content     = local.fixed_content[each.key]
  }

  lifecycle {
    prevent_destroy = true
  }
}
