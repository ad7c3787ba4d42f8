locals {
  # A pod may need a held-back object, such as a Certificate, in order to start.
  # Its wait would time out and taint it, so such waits begin with the next apply.
  pods_can_start = !anytrue([for id, _ in local.absent : local.objects[id].stage == "config"])

  # At most one block each. A hook's Job is always waited for, since later stages rely on it.
  waits = {
    for id, _ in local.applied : id => [
      for wait in [{ rollout = module.shared.rollouts[id], conditions = module.shared.conditions[id] }] : wait
      if(wait.rollout || length(wait.conditions) > 0) && (local.pods_can_start || local.objects[id].stage != "workloads")
    ]
  }

  # kubernetes_manifest does not record an update that fails by passing the Deployment's
  # progress deadline. To roll it back would look like no change to the manifest, and
  # the new revision in its annotations would then be "inconsistent".
  dated = { for id, waits in local.waits : id => true if try(waits[0].rollout, false) && local.objects[id].group_kind == "apps/Deployment" }
  dated_manifests = {
    for id, _ in local.dated : id => merge(local.counted[id], {
      metadata = merge(local.counted[id].metadata, {
        annotations = merge(lookup(local.counted[id].metadata, "annotations", null), { "terraform-provider-kustomization/changed" = try(terraform_data.spec_changed[id].input, "") })
      })
    })
  }
}

resource "terraform_data" "spec_changed" {
  for_each = local.dated

  input            = plantimestamp()
  triggers_replace = sensitive(sha256(jsonencode(local.written[each.key].spec)))

  lifecycle {
    ignore_changes = [input]
  }
}
