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
  stray_keep = [for entry in var.keep : entry if length(split("/", entry)) == 4 && !can(local.included[entry])]
  kept_and_recreated = [
    for id, _ in local.named_kept : id
    if local.objects[id].fixed != null && can(module.shared.listed[id])
  ]
}

check "keep" {
  assert {
    condition     = length(local.stray_keep) == 0
    error_message = "keep names objects that this instance does not apply:\n  ${join("\n  ", local.stray_keep)}\n\nIf this plan destroys one, it lives on only if the plan shows apply_only = true for it. Otherwise put it back, apply with keep, and remove it afterwards. If it left earlier, take it out of keep."
  }

  assert {
    condition     = length(local.kept_and_recreated) == 0
    error_message = "These objects are in both keep and recreate:\n  ${join("\n  ", local.kept_and_recreated)}\n\nkeep wins, so a change to an immutable field fails the apply. Take each out of one of the two."
  }
}
