# One stage: its objects, all at once, and then the waits in waits.tf.
#
# Every plan evaluates each variable and local here twenty times, even for the
# stages that are empty. So whatever can be is worked out once, in ../objects.tf.

locals {
  # The instances of each resource. Terraform walks for_each again for every instance, so it gets flat maps.
  members = {
    all         = { for id, _ in var.objects : id => true }
    object      = { for id, object in var.objects : id => true if !object.replaceable }
    replaceable = { for id, object in var.objects : id => true if object.replaceable }
    replicas    = { for id, object in var.objects : id => true if object.count_patch != null }
    established = { for id, object in var.objects : id => true if object.is_crd }
    wait        = { for id, object in var.objects : id => true if object.awaited && !object.replaceable && !object.is_crd }
    # A new apiVersion or namespace needs a new look.
    presence = { for id, object in var.objects : "${id} ${object.api_version} ${coalesce(object.fallback_namespace, "_")}" => id if object.watched }
  }
}

resource "kubectl_manifest" "object" {
  for_each   = local.members.object
  depends_on = [terraform_data.present]

  yaml_body          = var.objects[each.key].body
  override_namespace = var.objects[each.key].fallback_namespace
  sensitive_fields   = var.objects[each.key].hidden
  ignore_fields      = sensitive(var.objects[each.key].ignored) # Only to keep the plan short.

  server_side_apply = var.objects[each.key].server_side
  field_manager     = var.objects[each.key].field_manager
  force_conflicts   = var.objects[each.key].force_conflicts
  wait_for_rollout  = false

  # A delete is kubectl's: it waits for the object's finalizers, and not for what the object owns.
  apply_only     = var.objects[each.key].kept
  wait           = var.objects[each.key].awaits_delete
  delete_cascade = "Background"

  timeouts {
    create = var.objects[each.key].watched ? "10m${var.objects[each.key].stamp}" : null
  }

  lifecycle {
    ignore_changes       = [timeouts]
    replace_triggered_by = [terraform_data.immutable_fields[each.key].input]
  }
}

# Jobs and Secrets, which some edits always replace. The comment on the next line
# is for the error of a wait, which quotes it.
resource "kubectl_manifest" "replaceable" { # If a Job has passed its deadline here, it may have failed. See why with kubectl describe job and kubectl logs.
  for_each   = local.members.replaceable
  depends_on = [terraform_data.present]

  yaml_body        = var.objects[each.key].body
  sensitive_fields = var.objects[each.key].hidden
  ignore_fields    = sensitive(var.objects[each.key].ignored)

  server_side_apply = var.objects[each.key].server_side
  field_manager     = var.objects[each.key].field_manager
  force_conflicts   = var.objects[each.key].force_conflicts

  apply_only     = var.objects[each.key].kept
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
    create = "${var.objects[each.key].awaited ? var.objects[each.key].timeout : "10m"}${var.objects[each.key].watched ? var.objects[each.key].stamp : ""}"
  }

  lifecycle {
    ignore_changes       = [timeouts]
    replace_triggered_by = [terraform_data.fixed_content[each.key].input, terraform_data.immutable_fields[each.key].input]
  }
}

# A Job gets a new input, and so runs again, whenever its spec changes.
resource "terraform_data" "fixed_content" {
  for_each = local.members.replaceable

  input            = var.objects[each.key].group_kind == "batch/Job" ? plantimestamp() : null
  triggers_replace = var.objects[each.key].fixed_content

  lifecycle {
    ignore_changes = [input]
  }
}

# A change to the input of one of these replaces its object. The input follows the
# manifest only while the object is in recreate. So to list an object does nothing
# by itself, but does replace one whose edit the server has refused.
resource "terraform_data" "immutable_fields" {
  for_each = local.members.all

  input            = var.objects[each.key].immutable_content
  triggers_replace = var.objects[each.key].replaces ? var.objects[each.key].immutable_content : null

  lifecycle {
    ignore_changes = [input]
  }
}
