# The text that is sent for each object: its JSON, followed by the fields of its
# patch. Of two fields with one name, alekc/kubectl takes the last. Nothing is
# decoded unless it has a placeholder, because that is slow, and because Terraform
# would compose the characters of every string.

locals {
  json    = merge(var.kustomization.manifests, { for id, object in local.objects : id => object.for_kubectl if object.for_kubectl != null })
  patches = { for id, handling in local.handling : id => can(local.autoscaled[id]) ? handling.autoscaled_patch : handling.patch }

  filled_json    = merge(local.json, { for id, object in module.shared.filled : id => jsonencode(object) })
  filled_patches = module.shared.patches

  # The provider's internal/apply/kubectl says what this annotation is for.
  sent = "terraform-provider-kustomization/sent-"
  # A Secret's data counts by its revision, and so does the configuration of a Job.
  contents = merge(
    local.filled_json,
    { for id, revision in module.shared.revisions : id => jsonencode([revision, local.objects[id].fixed, local.objects[id].sealed]) },
    { for id, job in module.shared.jobs : id => "${local.filled_json[id]}${job.revision}" },
  )
  hashes = { for id, _ in local.included : id => substr(sha256("${local.contents[id]}${local.filled_patches[id]}"), 0, 12) }

  bodies = {
    for id, _ in local.included :
    id => "${trimsuffix(local.filled_json[id], "}")},${trimprefix(replace(local.filled_patches[id], "${local.sent}__HASH__", "${local.sent}${local.hashes[id]}"), "{")}"
  }
}
