# When the data of each Secret last changed, and of each ConfigMap that holds a value.
# Plans and pods get this in place of a hash, against which a password could be guessed.

resource "terraform_data" "revision" {
  for_each = local.contents

  input            = plantimestamp()
  triggers_replace = sensitive(sha256(jsonencode([each.value.digest, [for key in each.value.keys : try(var.values[key], "")]])))

  lifecycle {
    ignore_changes = [input]
  }
}

locals {
  contents = {
    for id in toset(concat(keys(local.members.secrets), flatten([for object in local.included : object.revised]))) :
    id => local.objects[id].content
  }
  revisions = { for id, _ in local.contents : id => try(terraform_data.revision[id].input, "") }

  # What each object's pods have used so far.
  config_revisions = {
    for id, object in local.included : id => substr(sha256(jsonencode([object.config_digest, [for used in object.revised : local.revisions[used]]])), 0, 16)
    if length(object.revised) > 0 || object.config_digest != ""
  }

  # A Job is replaced by its own rules, and its template cannot change without that. Pods
  # from before the origin keep their hash until their configuration changes, so that none restarts.
  revision_values = merge([
    for id, object in local.included : {
      for key, former in object.revision_keys : key => (
        var.predates_origin && length(former) > 0 && alltrue([for used in object.revised : local.revisions[used] == local.origin.since])
        ? join(" ", [for word in former : lookup(local.hashed_values, word, word)])
        : object.group_kind == "batch/Job" ? "by-module" : local.config_revisions[id]
      )
    } if length(object.revision_keys) > 0
  ]...)
}
