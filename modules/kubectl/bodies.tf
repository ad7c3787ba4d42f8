# The text that is sent for each object. It is decoded only where it has to
# change, because Terraform composes the characters of every string.

locals {
  # Server-side apply cannot remove a key that was sent in stringData, so Secrets have theirs in data.
  secret_overrides = { for id, json in var.kustomization.manifest_overrides : id => json if local.objects[id].group_kind == "_/Secret" }
  json             = merge(var.kustomization.manifests, var.kustomization.kubectl_overrides, local.secret_overrides)

  # Server-side apply refuses a null in a declared field. Without the CRD, only
  # the fields of spec itself can be taken for declared.
  null_fields = { for id, _ in local.foreign : id => try([for name, value in module.shared.review[id].spec : name if value == null], []) }
  left_out = {
    for id, names in merge(local.null_fields, { for id, _ in local.autoscaled : id => concat(lookup(local.null_fields, id, []), ["replicas"]) }) :
    id => names if length(names) > 0
  }

  decoded = merge({ for id, _ in merge(local.secret_overrides, local.left_out) : id => jsondecode(local.json[id]) }, module.shared.filled)
  trimmed = {
    for id, names in local.left_out : id => merge(
      local.decoded[id],
      { for key, spec in local.decoded[id] : key => { for name, value in spec : name => value if !contains(names, name) } if key == "spec" },
      try(local.autoscaled_metadata[id], {}),
    )
  }

  bodies = merge(local.json, { for id, object in merge(local.decoded, local.trimmed) : id => jsonencode(object) })
}
