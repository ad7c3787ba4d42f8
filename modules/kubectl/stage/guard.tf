# The objects that this plan may not create, because they are there. See shared/guard.tf.
#
# This provider cannot look an object up. But Terraform drops a resource whose
# object is missing, so a second resource on the same object shows that it exists.
# It comes first, so that it is in state even if the apply is interrupted later.

# It is sent once, and never deletes anything.
resource "kubectl_manifest" "witness" { # Field is immutable? List the object in recreate, and apply with -replace on its kubectl_manifest.object.
  for_each = local.members.witness

  yaml_body          = var.objects[each.value].body
  override_namespace = var.objects[each.value].fallback_namespace
  sensitive_fields   = concat(var.objects[each.value].hidden, ["metadata", "spec"])
  ignore_fields      = ["metadata", "spec", "data", plantimestamp()] # No field has that name. It records when this was sent.

  server_side_apply = var.objects[each.value].server_side
  field_manager     = var.objects[each.value].field_manager
  force_conflicts   = var.objects[each.value].force_conflicts
  wait_for_rollout  = false
  apply_only        = true

  lifecycle {
    ignore_changes = all
  }
}

# One for each plan that has sent witnesses. If one of those fails, no object of the stage is
# recorded, and neither is this. So the next plan may create what its own witness has made.
resource "terraform_data" "witnessed" {
  for_each = toset(values(local.witness_times))

  input = plantimestamp()

  lifecycle {
    ignore_changes = [input]
  }
}

# The shared record of keep or Retain comes before the stage, so an apply that fails may leave it
# there alone. This one follows the objects. What had its precaution from the start needs none.
resource "terraform_data" "precaution_sent" {
  for_each   = { for id, time in local.witness_times : id => true if !contains(["", time], var.objects[id].precaution_since) }
  depends_on = [kubectl_manifest.object]

  input            = plantimestamp()
  triggers_replace = var.objects[each.key].precaution_since

  lifecycle {
    ignore_changes = [input]
  }
}

locals {
  witness_times = {
    for id, time in { for key, id in local.members.witness : id => try(kubectl_manifest.witness[key].ignore_fields[3], "") } :
    id => can(length([tonumber("x${time}")])) ? "" : time
  }
  is_there = { for id, time in local.witness_times : id => try(terraform_data.witnessed[time].input != plantimestamp(), false) }
  guards   = { for id, object in var.objects : id => object.guard if object.guard != null }
  foreseen = [for id, guard in local.guards : guard.message if guard.is_changed && (guard.is_there || lookup(local.is_there, id, false))]

  # An id is unknown only in the plan that creates its resource.
  created_again = [
    for id, _ in merge(local.guards, local.is_there) : id
    if can(length([tonumber("x${try(kubectl_manifest.object[id].id, kubectl_manifest.replaceable[id].id)}")])) &&
    (try(local.guards[id].is_there, false) || lookup(local.is_there, id, false) || var.objects[id].is_crd && !can(length([tonumber("x${kubectl_manifest.established[id].id}")])))
  ]
}

# It has an instance only to stop the plan.
resource "terraform_data" "stop" {
  for_each = merge(
    {
      for id in local.created_again :
      id => "This plan would delete ${id} and create it again. The apply that was to keep it, or its claims, did not finish. Undo the change, or run terraform untaint on its address, and let an apply finish first."
      if try(terraform_data.precaution_sent[id].input == plantimestamp(), false)
    },
    { for id in local.created_again : id => local.guards[id].message if can(local.guards[id]) },
    {
      for id, object in var.objects :
      id => "${id} has been deleted in the cluster, and only a finalizer holds it. Let that finish, as by stopping the pods that mount a claim. The next apply then creates it again."
      if !(object.witnessed || object.is_crd) || can(length([tonumber("x${kubectl_manifest.object[id].live_manifest_incluster}")])) ? false :
      nonsensitive(try(strcontains(kubectl_manifest.object[id].live_manifest_incluster, "metadata.deletionTimestamp="), false))
    },
  )

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}
