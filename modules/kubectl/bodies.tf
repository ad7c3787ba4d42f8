# The text that is sent for each object: its JSON, followed by the fields of its
# patch. Of two fields with one name, alekc/kubectl takes the last. Nothing is
# decoded unless it has a placeholder, because that is slow, and because Terraform
# would compose the characters of every string.

locals {
  json    = merge(var.kustomization.manifests, var.kustomization.kubectl_overrides)
  patches = { for id, handling in local.handling : id => can(local.autoscaled[id]) ? handling.autoscaled_patch : handling.patch }

  filled_json    = merge(local.json, { for id, object in module.shared.filled : id => jsonencode(object) })
  filled_patches = module.shared.patches

  # The provider's internal/apply/kubectl says what this annotation is for.
  sent = "terraform-provider-kustomization/sent-"
  hashes = {
    for id, _ in local.included :
    id => substr(sha256("${lookup(module.shared.secret_revisions, id, local.filled_json[id])}${local.filled_patches[id]}"), 0, 12)
  }

  bodies = {
    for id, _ in local.included :
    id => "${trimsuffix(local.filled_json[id], "}")},${trimprefix(replace(local.filled_patches[id], "${local.sent}__HASH__", "${local.sent}${local.hashes[id]}"), "{")}"
  }
}
