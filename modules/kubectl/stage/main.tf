# One stage: its objects, all at once, and then the waits in waits.tf.

locals {
  # Terraform walks for_each again for every instance, so it gets flat maps.
  replaceable = { for id, object in var.objects : id => true if contains(["batch/Job", "_/Secret"], object.group_kind) }
  others      = { for id, _ in var.objects : id => true if !can(local.replaceable[id]) }
}

resource "kubectl_manifest" "object" {
  for_each = local.others

  yaml_body          = var.objects[each.key].body
  override_namespace = var.objects[each.key].fallback_namespace
  sensitive_fields   = var.objects[each.key].hidden
  ignore_fields      = sensitive(var.objects[each.key].ignored) # Only to keep the plan short.

  server_side_apply = var.objects[each.key].server_side
  field_manager     = var.objects[each.key].field_manager
  force_conflicts   = var.force_conflicts && var.objects[each.key].server_side
  wait_for_rollout  = false

  # A delete is kubectl's: it waits for the object's finalizers, and not for what the object owns.
  apply_only     = var.objects[each.key].permanent
  wait           = true
  delete_cascade = "Background"
}

# Jobs and Secrets, which some edits replace. They stand apart because
# replace_triggered_by needs a terraform_data for every instance.
resource "kubectl_manifest" "replaceable" {
  for_each = local.replaceable

  yaml_body        = var.objects[each.key].body
  sensitive_fields = var.objects[each.key].hidden
  ignore_fields    = sensitive(var.objects[each.key].ignored)

  server_side_apply = var.objects[each.key].server_side
  field_manager     = var.objects[each.key].field_manager
  force_conflicts   = var.force_conflicts && var.objects[each.key].server_side

  wait           = true
  delete_cascade = "Background"

  # A wait that fails here taints the Job, so the next apply runs it again.
  dynamic "wait_for" {
    for_each = length(var.objects[each.key].conditions) > 0 ? [true] : []
    content {
      dynamic "condition" {
        for_each = var.objects[each.key].conditions
        content {
          type   = condition.value
          status = "True"
        }
      }
    }
  }

  timeouts {
    create = length(var.objects[each.key].conditions) > 0 ? var.timeout : null
  }

  lifecycle {
    ignore_changes       = [timeouts]
    replace_triggered_by = [terraform_data.fixed_content[each.key]]
  }
}

resource "terraform_data" "fixed_content" {
  for_each = local.replaceable

  triggers_replace = var.objects[each.key].fixed_content
}
