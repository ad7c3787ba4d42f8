# Tells shared/protect.tf which of the objects that it watches this plan replaces,
# whatever the cause. Those are the ones that Terraform is about to create,
# although they are in the cluster.
#
# This provider cannot look an object up. But Terraform drops a resource whose
# object is missing, so a second resource on the same object shows that it exists.
# It comes first, so that it is in state even if the apply is interrupted later.

# It is sent once, and never deletes anything.
resource "kubectl_manifest" "presence" {
  for_each = local.members.presence

  yaml_body          = var.objects[each.value].body
  override_namespace = var.objects[each.value].fallback_namespace
  sensitive_fields   = concat(var.objects[each.value].hidden, ["metadata", "spec"])
  ignore_fields      = ["metadata", "spec", "data"]

  server_side_apply = var.objects[each.value].server_side
  field_manager     = var.objects[each.value].field_manager
  force_conflicts   = var.objects[each.value].force_conflicts
  wait_for_rollout  = false
  apply_only        = true

  lifecycle {
    ignore_changes = all
  }
}

# Since when the object has been there.
resource "terraform_data" "present" {
  for_each = local.members.presence

  input            = plantimestamp()
  triggers_replace = kubectl_manifest.presence[each.key].id

  lifecycle {
    ignore_changes = [input]
  }
}

output "renewed" {
  description = "ID to whether this plan replaces the object, for those that are watched."

  # A resource keeps the create timeout that it was created with, so the stamp shows which plan did that.
  value = {
    for key, id in local.members.presence : id => terraform_data.present[key].input != plantimestamp() && try(endswith(
      var.objects[id].replaceable ? kubectl_manifest.replaceable[id].timeouts.create : kubectl_manifest.object[id].timeouts.create,
      var.objects[id].stamp,
    ), false)
  }
}
