# The objects that Terraform forgets instead of deleting.

locals {
  named_kept = { for id, object in local.included : id => true if contains(var.keep, id) || contains(var.keep, object.group_kind) }

  # These can only change by being deleted first, so * and the marks leave them out. The guard protects a marked one.
  changes_by_replacing = {
    for id, object in local.included :
    id => object.group_kind == "_/Secret" ? object.sealed != null : object.group_kind == "batch/Job" || object.fixed != null && can(module.shared.listed[id])
  }
  kept_for_itself = {
    for id, object in local.included : id => true
    if can(local.named_kept[id]) || (contains(var.keep, "*") || object.keep && var.protect_annotated == null) && !local.changes_by_replacing[id]
  }
  kept = merge(
    { for id, object in local.included : id => true if object.kubectl.deletion == "skipped" },
    { for holder in toset(flatten([for id, _ in local.kept_for_itself : [local.objects[id].in_namespace, local.crd_of[id]]])) : holder => true },
    local.kept_for_itself,
  )

  keep_entry = "^(\\*|${module.shared.group_kind_pattern}(/[^/]+/[^/]+)?)$"
  keep_stops = [
    for id, _ in local.named_kept : "${id} is in both keep and recreate, but what is never deleted cannot be created again. Take it out of one of the two."
    if local.objects[id].fixed != null && can(module.shared.listed[id])
  ]

  kept_ids   = toset([for entry in var.keep : entry if length(split("/", entry)) == 4])
  stray_keep = [for id in local.kept_ids : id if !can(local.included[id]) && try(terraform_data.kept[id].input == plantimestamp(), false)]
}

# Terraform deletes an object with the settings of its last apply. So an entry
# in keep counts only if it has been applied while its object was there.
resource "terraform_data" "kept" {
  for_each   = local.kept_ids
  depends_on = [terraform_data.finished]

  input = plantimestamp()

  lifecycle {
    ignore_changes = [input]
  }
}

# It has an instance only to stop the plan, which an output would not do under -target.
resource "terraform_data" "stop" {
  count = min(length(local.stray_keep), 1)

  lifecycle {
    precondition {
      condition     = length(local.stray_keep) == 0
      error_message = "keep names objects that this instance does not apply:\n  ${join("\n  ", local.stray_keep)}\n\nIf one leaves with this plan, it may be deleted: put it back, apply with keep, and remove it afterwards. Otherwise correct the ID, or take it out of keep."
    }
  }
}
