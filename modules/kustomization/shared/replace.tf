# Replaces a Job, a Secret or an object in recreate when what cannot change in place
# changes. No other object has a record here, so nothing can trigger its replacement.

locals {
  listed = { for id, object in local.included : id => true if contains(var.recreate, id) || contains(var.recreate, object.group_kind) }
  replaceable = {
    for id, object in local.included : id => true
    if object.fixed != null && (can(local.listed[id]) || contains(["batch/Job", "_/Secret"], object.group_kind))
  }

  fixed_revisions = { for id, _ in local.replaceable : id => try(terraform_data.fixed_revision[id].input, "") }
  watched_since   = { for id, _ in local.replaceable : id => try(terraform_data.fixed[id].triggers_replace, plantimestamp()) }

  # To begin to watch an object replaces nothing, and neither does setting a field that can be set once.
  signals = {
    for id, since in local.watched_since :
    id => since == plantimestamp() || try(terraform_data.sealed[id].input == plantimestamp(), false) ? "none" : terraform_data.fixed[id].output
  }
}

# When those fields last changed. They may hold a sensitive value, so no plan shows their hash.
resource "terraform_data" "fixed_revision" {
  for_each = { for id, _ in local.replaceable : id => true if local.resource_of[id] != "secrets" }

  input = plantimestamp()
  triggers_replace = sensitive(sha256(jsonencode([
    [for json in compact([local.included[each.key].fixed, local.included[each.key].sealed]) : local.filled[json]],
    local.included[each.key].group_kind == "batch/Job" ? lookup(local.config_revisions, each.key, "") : "",
  ])))

  lifecycle {
    ignore_changes = [input]
  }
}

# Its output is unknown in the plan that changes its input.
resource "terraform_data" "fixed" {
  for_each = local.replaceable

  input = local.resource_of[each.key] != "secrets" ? local.fixed_revisions[each.key] : join(" ", [
    sha256(local.included[each.key].fixed), local.included[each.key].sealed == null ? "mutable" : local.revisions[each.key],
  ])
  triggers_replace = plantimestamp()

  lifecycle {
    ignore_changes = [triggers_replace]
  }
}

resource "terraform_data" "sealed" {
  for_each = { for id, _ in local.replaceable : id => true if local.included[id].sealed != null }

  input = plantimestamp()

  lifecycle {
    ignore_changes = [input]
  }
}
