# Reads the few objects whose plan depends on what the cluster has. To read them all
# would add a third to every plan.

locals {
  compared_before = { for id, _ in local.applied : id => true if local.objects[id].empties != null || can(local.autoscaled[id]) }
  jobs            = { for id, _ in local.applied : id => true if local.objects[id].group_kind == "batch/Job" }
  looked_up = {
    for id, _ in merge(local.is_put_off ? {} : module.shared.has_new_version, local.listed_guarded, local.jobs, local.compared_before) : id => true
    if can(local.applied[id]) && try(local.wanted[id].lacks, "") != "version"
  }

  # Under a user's mock_provider the objects are null, which [*] makes an empty list.
  found  = { for id, _ in local.looked_up : id => nonsensitive(data.kubernetes_resources.live[id].objects)[*] }
  exists = { for id, objects in local.found : id => length(objects) > 0 }
  # depends_on on the module puts every read off until the apply.
  is_put_off = can(length([tonumber("x${jsonencode(data.kustomization_check.nothing.stops)}")]))

  # Unknown results would make whole manifests unknown, so a plan that cannot have them does without.
  comparisons = [for i in range(local.is_put_off ? 0 : min(length(local.compared_before), 1)) : try(data.kustomization_check.before[i], null)]
  repairs     = nonsensitive(try(local.comparisons[0].repairs, {}))
  drifted     = try(local.comparisons[0].drifted, [])

  retyped_manifests = {
    for id, repair in local.repairs : id => merge(local.decoded[id], { for name in repair.retyped : name => tolist([]) })
  }
}

data "kustomization_check" "nothing" {}

data "kubernetes_resources" "live" { # Forbidden? The module needs list on this kind.
  for_each = local.looked_up

  api_version    = local.objects[each.key].api_version
  kind           = local.objects[each.key].kind
  namespace      = local.namespace_of[each.key]
  field_selector = "metadata.name=${local.objects[each.key].name}"
  objects        = sensitive(null)
}

data "kustomization_check" "before" {
  count = local.is_put_off ? 0 : min(length(local.compared_before), 1)

  looked_up = sensitive({
    for id, _ in local.compared_before : id => {
      manifest = local.as_built[id]
      live     = jsonencode(local.found[id][0])
      empties  = coalesce(local.objects[id].empties, "{}")
      computed = local.left_to_cluster[id]
    } if lookup(local.exists, id, false)
  })
}
