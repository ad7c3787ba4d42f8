# kubernetes_manifest sends a replica count with every update: the manifest's if
# that is new or has changed, and otherwise the one that was live at plan time.
# So an autoscaled workload's manifest gets a count that never changes, and an
# apply stops rather than send one that the autoscaler has changed since the plan.

locals {
  count_fields = { for id, paths in local.left_to_cluster : id => try(local.fitted[id].count_field, contains(paths, "spec.replicas") ? "replicas" : "") }
  autoscaled = {
    for id, field in local.count_fields : id => local.objects[id]
    if field != "" && !try(local.fitted[id].replaced_on_edit || local.wanted[id].lacks == "version", false)
  }

  planned_replicas = { for id, _ in local.autoscaled : id => try(local.found[id][0].spec[local.count_fields[id]], null) }
  is_updated       = { for id, _ in local.autoscaled : id => contains(local.drifted, id) || try(terraform_data.autoscaled_changed[id].input == plantimestamp(), false) }

  scaled_manifests = {
    for id, _ in local.autoscaled : id => merge(local.written[id], {
      spec = merge(local.written[id].spec, { for count in [try(terraform_data.replicas[id].input, null)] : local.count_fields[id] => count if count != null })
    })
  }
}

# The count when the workload was created, adopted or first autoscaled.
resource "terraform_data" "replicas" {
  for_each = local.autoscaled

  input = try(coalesce(local.planned_replicas[each.key]), local.written[each.key].spec[local.count_fields[each.key]], each.value.built_in ? 1 : null)

  lifecycle {
    ignore_changes = [input]
  }
}

# When any argument of the workload's resource last changed.
resource "terraform_data" "autoscaled_changed" {
  for_each = local.autoscaled

  input = plantimestamp()
  triggers_replace = sensitive(sha256(jsonencode([
    local.written[each.key], local.computed_fields[each.key], local.waits[each.key], var.timeout, var.field_manager, var.force_conflicts,
  ])))

  lifecycle {
    ignore_changes = [input]
  }
}

# timestamp() puts this read off until the apply.
data "kubernetes_resources" "scale_at_apply" {
  for_each = local.autoscaled

  api_version    = each.value.api_version
  kind           = each.value.kind
  namespace      = local.namespace_of[each.key]
  field_selector = "metadata.name=${each.value.name}${module.after_setup.passed}${local.is_updated[each.key] ? substr(timestamp(), 0, 0) : ""}"
  objects        = sensitive(null)

  lifecycle {
    postcondition {
      condition     = !local.is_updated[each.key] || try(self.objects[0].spec[local.count_fields[each.key]] == coalesce(local.planned_replicas[each.key]), true)
      error_message = "${each.key} has been scaled since this plan was made, and applying the plan would undo that. Plan again."
    }
  }
}
