# One stage: its objects, all at once, and then the waits in waits.tf.
#
# Every plan evaluates each variable and local here twenty times, even for the
# stages that are empty. So whatever can be is worked out once, in ../objects.tf.

locals {
  # The instances of each resource. Terraform walks for_each again for every instance, so it gets flat maps.
  members = {
    object      = { for id, object in var.objects : id => true if !object.replaceable }
    replaceable = { for id, object in var.objects : id => true if object.replaceable }
    replicas    = { for id, object in var.objects : id => true if object.count_patch != null }
    established = { for id, object in var.objects : id => true if object.is_crd }
    wait        = { for id, object in var.objects : id => true if object.awaited && !object.replaceable && !object.is_crd }
    witness     = { for id, object in var.objects : "${id} ${coalesce(object.fallback_namespace, "_")}" => id if object.witnessed }
  }
}

resource "kubectl_manifest" "object" { # Field is immutable? List the object in recreate, and apply with -replace=<the address above>.
  for_each = local.members.object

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

  lifecycle {
    ignore_changes       = [timeouts]
    replace_triggered_by = [terraform_data.replace[0].input[each.key].now]
  }
}

# Jobs and Secrets, which some edits always replace. The comment on the next line
# is for the error of a wait, which quotes it.
resource "kubectl_manifest" "replaceable" { # If a Job has passed its deadline here, it may have failed. See why with kubectl describe job and kubectl logs.
  for_each = local.members.replaceable

  yaml_body        = var.objects[each.key].body
  sensitive_fields = var.objects[each.key].hidden
  ignore_fields    = sensitive(var.objects[each.key].ignored)

  server_side_apply = var.objects[each.key].server_side
  field_manager     = var.objects[each.key].field_manager
  force_conflicts   = var.objects[each.key].force_conflicts

  force_new      = var.objects[each.key].is_outdated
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
    create = var.objects[each.key].awaited ? var.objects[each.key].timeout : "10m"
  }

  lifecycle {
    ignore_changes       = [timeouts]
    replace_triggered_by = [terraform_data.replace[0].input[each.key].now]
  }
}

# Every object watches its own key of this. Only those that may be replaced have one,
# and the path leads somewhere only while it is unknown. See shared/replace.tf.
resource "terraform_data" "replace" {
  count = min(length(var.objects), 1)

  input = tomap({ for id, object in var.objects : id => object.signal == "" ? { now = true } : null if object.may_replace })

  lifecycle {
    precondition {
      condition     = length(local.foreseen) == 0
      error_message = join("\n", local.foreseen)
    }
  }
}
