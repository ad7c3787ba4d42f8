# One stage: its objects, all at once, and then the waits for them.

locals {
  # Terraform walks for_each again for every instance, so it gets a flat map.
  ids = { for id, _ in var.objects : id => true }

  # A wait that fails here taints the Job, so the next apply runs it again. See waits.tf for other kinds.
  job_conditions = { for id, object in var.objects : id => object.conditions if object.group_kind == "batch/Job" && length(object.conditions) > 0 }
}

resource "kubectl_manifest" "object" {
  for_each = local.ids

  yaml_body          = var.objects[each.key].body
  override_namespace = var.objects[each.key].fallback_namespace
  sensitive_fields   = var.objects[each.key].hidden
  ignore_fields      = sensitive(var.objects[each.key].ignored) # It changes with the body, and says nothing.

  server_side_apply = var.objects[each.key].server_side
  field_manager     = var.objects[each.key].field_manager
  force_conflicts   = var.force_conflicts
  wait_for_rollout  = false

  # A delete is kubectl's: it waits for the object's finalizers, and not for what the object owns.
  apply_only     = var.objects[each.key].permanent
  wait           = true
  delete_cascade = "Background"

  dynamic "wait_for" {
    for_each = try([local.job_conditions[each.key]], [])
    content {
      dynamic "condition" {
        for_each = wait_for.value
        content {
          type   = condition.value
          status = "True"
        }
      }
    }
  }

  timeouts {
    create = can(local.job_conditions[each.key]) ? var.timeout : null
  }

  lifecycle {
    replace_triggered_by = [terraform_data.fixed_content[each.key]]
  }
}

# replace_triggered_by needs one for every object, but only a Job's or a Secret's ever changes.
resource "terraform_data" "fixed_content" {
  for_each = local.ids

  triggers_replace = var.objects[each.key].fixed_content
}
