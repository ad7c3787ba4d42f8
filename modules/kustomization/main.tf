# The stages, in the order of application. Secrets come between config and
# setup; see secrets.tf. They repeat each other because only separate resources
# can be ordered. Their names are in users' state and never change.
#
# Terraform quotes the first line of a resource in its errors, comment included.

resource "kubernetes_manifest" "definitions" { # Field is immutable? List the object in recreate, and apply with -replace=<the address above>.
  for_each = local.members.definitions

  manifest        = local.manifests[each.key]
  object          = local.object_masks[each.key]
  computed_fields = local.computed_fields[each.key]

  field_manager {
    name            = var.field_manager
    force_conflicts = var.force_conflicts
  }

  dynamic "wait" {
    for_each = local.waits[each.key]
    content {
      rollout = wait.value.rollout ? true : null

      dynamic "condition" {
        for_each = wait.value.conditions
        content {
          type   = condition.value
          status = "True"
        }
      }
    }
  }

  timeouts {
    create = var.timeout
    update = var.timeout
    delete = var.timeout
  }

  lifecycle {
    ignore_changes       = [timeouts[0].create]
    replace_triggered_by = [terraform_data.replace.input[each.key].now]
  }
}

resource "kubernetes_manifest" "config" { # Field is immutable? List the object in recreate, and apply with -replace=<the address above>.
  for_each   = local.members.config
  depends_on = [module.after_definitions, terraform_data.unserved_version]

  manifest        = local.manifests[each.key]
  object          = local.object_masks[each.key]
  computed_fields = local.computed_fields[each.key]

  field_manager {
    name            = var.field_manager
    force_conflicts = var.force_conflicts
  }

  dynamic "wait" {
    for_each = local.waits[each.key]
    content {
      rollout = wait.value.rollout ? true : null

      dynamic "condition" {
        for_each = wait.value.conditions
        content {
          type   = condition.value
          status = "True"
        }
      }
    }
  }

  timeouts {
    create = var.timeout
    update = var.timeout
    delete = var.timeout
  }

  lifecycle {
    ignore_changes       = [timeouts[0].create]
    replace_triggered_by = [terraform_data.replace.input[each.key].now]
  }
}

resource "kubernetes_manifest" "setup" { # If a Job has timed out here, it may have failed. See why with kubectl describe job and kubectl logs.
  for_each   = local.members.setup
  depends_on = [module.after_secrets]

  manifest        = local.manifests[each.key]
  object          = local.object_masks[each.key]
  computed_fields = local.computed_fields[each.key]

  field_manager {
    name            = var.field_manager
    force_conflicts = var.force_conflicts
  }

  dynamic "wait" {
    for_each = local.waits[each.key]
    content {
      rollout = wait.value.rollout ? true : null

      dynamic "condition" {
        for_each = wait.value.conditions
        content {
          type   = condition.value
          status = "True"
        }
      }
    }
  }

  timeouts {
    create = var.timeout
    update = var.timeout
    delete = var.timeout
  }

  lifecycle {
    ignore_changes       = [timeouts[0].create]
    replace_triggered_by = [terraform_data.replace.input[each.key].now]
  }
}

resource "kubernetes_manifest" "workloads" { # Past its progress deadline? Apply once with wait = false before you roll back, or the fields that this change added stay. Field is immutable? List the object in recreate, and apply with -replace=<the address above>.
  for_each   = local.members.workloads
  depends_on = [module.after_setup, data.kubernetes_resources.scale_at_apply]

  manifest        = local.manifests[each.key]
  object          = local.object_masks[each.key]
  computed_fields = local.computed_fields[each.key]

  field_manager {
    name            = var.field_manager
    force_conflicts = var.force_conflicts
  }

  dynamic "wait" {
    for_each = local.waits[each.key]
    content {
      rollout = wait.value.rollout ? true : null

      dynamic "condition" {
        for_each = wait.value.conditions
        content {
          type   = condition.value
          status = "True"
        }
      }
    }
  }

  timeouts {
    create = var.timeout
    update = var.timeout
    delete = var.timeout
  }

  lifecycle {
    ignore_changes       = [timeouts[0].create]
    replace_triggered_by = [terraform_data.replace.input[each.key].now]
  }
}

resource "kubernetes_manifest" "rest" { # Field is immutable? List the object in recreate, and apply with -replace=<the address above>.
  for_each   = local.members.rest
  depends_on = [module.after_workloads]

  manifest        = local.manifests[each.key]
  object          = local.object_masks[each.key]
  computed_fields = local.computed_fields[each.key]

  field_manager {
    name            = var.field_manager
    force_conflicts = var.force_conflicts
  }

  dynamic "wait" {
    for_each = local.waits[each.key]
    content {
      rollout = wait.value.rollout ? true : null

      dynamic "condition" {
        for_each = wait.value.conditions
        content {
          type   = condition.value
          status = "True"
        }
      }
    }
  }

  timeouts {
    create = var.timeout
    update = var.timeout
    delete = var.timeout
  }

  lifecycle {
    ignore_changes       = [timeouts[0].create]
    replace_triggered_by = [terraform_data.replace.input[each.key].now]
  }
}

resource "kubernetes_manifest" "extensions" { # Field is immutable? List the object in recreate, and apply with -replace=<the address above>.
  for_each   = local.members.extensions
  depends_on = [module.after_rest]

  manifest        = local.manifests[each.key]
  object          = local.object_masks[each.key]
  computed_fields = local.computed_fields[each.key]

  field_manager {
    name            = var.field_manager
    force_conflicts = var.force_conflicts
  }

  dynamic "wait" {
    for_each = local.waits[each.key]
    content {
      rollout = wait.value.rollout ? true : null

      dynamic "condition" {
        for_each = wait.value.conditions
        content {
          type   = condition.value
          status = "True"
        }
      }
    }
  }

  timeouts {
    create = var.timeout
    update = var.timeout
    delete = var.timeout
  }

  lifecycle {
    ignore_changes       = [timeouts[0].create]
    replace_triggered_by = [terraform_data.replace.input[each.key].now]
  }
}

resource "kubernetes_manifest" "finish" { # If a Job has timed out here, it may have failed. See why with kubectl describe job and kubectl logs.
  for_each   = local.members.finish
  depends_on = [module.after_extensions]

  manifest        = local.manifests[each.key]
  object          = local.object_masks[each.key]
  computed_fields = local.computed_fields[each.key]

  field_manager {
    name            = var.field_manager
    force_conflicts = var.force_conflicts
  }

  dynamic "wait" {
    for_each = local.waits[each.key]
    content {
      rollout = wait.value.rollout ? true : null

      dynamic "condition" {
        for_each = wait.value.conditions
        content {
          type   = condition.value
          status = "True"
        }
      }
    }
  }

  timeouts {
    create = var.timeout
    update = var.timeout
    delete = var.timeout
  }

  lifecycle {
    ignore_changes       = [timeouts[0].create]
    replace_triggered_by = [terraform_data.replace.input[each.key].now]
  }
}
