# Owns a workload's replica count along with the workload's own field manager, so
# that the count stays when an autoscaler comes. See ../autoscaling.tf.
resource "kubectl_manifest" "replicas" {
  for_each   = local.members.replicas
  depends_on = [kubectl_manifest.object]

  yaml_body        = jsonencode(merge(local.stubs[each.key], jsondecode(var.objects[each.key].count_patch)))
  sensitive_fields = ["spec"]
  ignore_fields    = sensitive(var.objects[each.key].ignored)

  server_side_apply = true
  field_manager     = "terraform-provider-kustomization-replicas"
  force_conflicts   = true
  wait_for_rollout  = false
  apply_only        = true

  lifecycle {
    replace_triggered_by = [kubectl_manifest.object[each.key].id]
  }
}
