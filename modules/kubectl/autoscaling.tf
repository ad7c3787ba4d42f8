# An autoscaled workload is sent without its replica count. But the server resets
# a count to 1 when its last owner stops sending it, and an autoscaler that has
# never acted owns nothing. So someone else has to own the count by then.
#
# - Until a workload is autoscaled, a second field manager owns its count too.
#   That is kubectl_manifest.replicas in the stage. A count of 1 needs none.
# - One that is autoscaled from the start may be adopted, and gets a field manager
#   that has never sent a count.

locals {
  is_autoscaled = {
    for id, object in local.included : id => object.autoscaled || contains(module.shared.computed_fields[id], "spec.replicas")
    if local.handling[id].autoscaled_patch != ""
  }
  autoscaled = { for id, is_autoscaled in local.is_autoscaled : id => true if is_autoscaled }
  from_start = { for id, is_autoscaled in local.is_autoscaled : id => try(terraform_data.autoscaled_from_start[id].input, is_autoscaled) }

  # Without force_conflicts, the second owner would stop every change to the count.
  count_is_held = { for id, _ in local.is_autoscaled : id => var.force_conflicts && local.handling[id].count_patch != "" }
  autoscaling_stops = [
    for id, _ in local.autoscaled : <<-EOT
      ${id} gets a new field manager as it becomes autoscaled, so a field that it had before would stay when you remove it. Add this to the data source and apply:
        accept = ["${id}"]

      Then run scripts/take-over ${var.field_manager}, which hands those fields over.
    EOT
    if !local.count_is_held[id] && local.handling[id].server_side && !local.from_start[id] && !can(local.accepted[id])
  ]

  field_managers = {
    for id, is_autoscaled in local.is_autoscaled :
    id => local.from_start[id] || is_autoscaled && !local.count_is_held[id] ? "${substr(var.field_manager, 0, 117)}-autoscaled" : var.field_manager
  }
}

resource "terraform_data" "autoscaled_from_start" {
  for_each = local.is_autoscaled

  input = each.value

  lifecycle {
    ignore_changes = [input]
  }
}
