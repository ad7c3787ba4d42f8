# Each wait is a resource that sends its object once more, and never deletes it.
# Any change to the object replaces the wait. One that fails is tainted in place
# of the object, so the next apply sends the fix, if there is one, and waits again.

locals {
  awaited = {
    for id, object in var.objects : id => true
    if(object.rollout || length(object.conditions) > 0) && !can(local.own_conditions[id])
  }

  # Version 3 of the provider has the attribute drift. See rollouts.tf.
  provider_sees_rollouts = anytrue([for id in slice(keys(local.awaited), 0, min(length(local.awaited), 1)) : contains(keys(kubectl_manifest.object[id]), "drift")])
  patterns = {
    for id, _ in local.awaited : id => var.objects[id].rollout && !local.provider_sees_rollouts ? local.rolled_out[var.objects[id].kind] : []
  }
}

resource "kubectl_manifest" "wait" {
  for_each = local.awaited

  yaml_body          = var.objects[each.key].body
  override_namespace = var.objects[each.key].namespace
  sensitive_fields   = distinct(concat(["metadata", "spec"], var.objects[each.key].hidden))
  ignore_fields      = ["metadata", "spec"]

  server_side_apply = var.objects[each.key].server_side
  field_manager     = var.objects[each.key].field_manager
  force_conflicts   = var.force_conflicts
  apply_only        = true
  wait_for_rollout  = var.objects[each.key].rollout && local.provider_sees_rollouts

  dynamic "wait_for" {
    for_each = length(var.objects[each.key].conditions) + length(local.patterns[each.key]) > 0 ? [true] : []
    content {
      dynamic "condition" {
        for_each = var.objects[each.key].conditions
        content {
          type   = condition.value
          status = "True"
        }
      }

      dynamic "field" {
        for_each = local.patterns[each.key]
        content {
          key        = local.whole_object
          value      = sensitive(field.value) # Only to keep the plan short.
          value_type = "regex"
        }
      }
    }
  }

  timeouts {
    create = var.timeout
  }

  lifecycle {
    replace_triggered_by = [kubectl_manifest.object[each.key]]
  }
}
