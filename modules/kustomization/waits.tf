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

  # A wait that fails on create taints the object, so the next apply waits again.
  # One that fails on update does not, and only a look at the cluster shows it.
  watched = { for id, waits in local.waits : id => waits[0] if length(waits) > 0 && local.objects[id].condition == "" }
  unready = provider::kustomization::flatten_known([
    for id, wait in local.watched : flatten([
      for live in data.kubernetes_resources.watched[id].objects[*] : concat(
        [
          for type in wait.conditions : "${id} is not ${type}"
          if !try(anytrue([for condition in live.status.conditions : condition.type == type && condition.status == "True"]), false)
        ],
        [
          for count in [try(coalesce(live.status.desiredNumberScheduled, 0), live.spec.replicas, 0)] : "${id} has not rolled out"
          if wait.rollout && !try(
            live.status.observedGeneration >= live.metadata.generation &&
            coalesce(try(live.status.updatedNumberScheduled, live.status.updatedReplicas), 0) >= count - coalesce(try(live.spec.updateStrategy.rollingUpdate.partition, 0), 0) &&
            coalesce(try(live.status.numberAvailable, live.status.availableReplicas), 0) >= count &&
            coalesce(try(live.status.replicas, 0), 0) <= count,
            false,
          )
        ],
      )
    ])
  ])
}

data "kubernetes_resources" "watched" {
  for_each   = local.watched
  depends_on = [kubernetes_manifest.finish]

  api_version    = local.objects[each.key].api_version
  kind           = local.objects[each.key].kind
  namespace      = local.namespace_of[each.key]
  field_selector = "metadata.name=${local.objects[each.key].name}"
}

check "ready" {
  assert {
    condition     = length(local.unready) == 0
    error_message = "These objects are applied, but not ready. Only a change to an object makes an apply wait for it again:\n  ${join("\n  ", local.unready)}\n\nSee their events, and fix or revert the change."
  }
}
