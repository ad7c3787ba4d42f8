# Looks for what an empty plan would hide. A change in the cluster that kubernetes_manifest
# does not undo stops the plan, and an object that is not ready gets a warning.

locals {
  resources = {
    definitions = kubernetes_manifest.definitions
    config      = kubernetes_manifest.config
    setup       = kubernetes_manifest.setup
    workloads   = kubernetes_manifest.workloads
    rest        = kubernetes_manifest.rest
    extensions  = kubernetes_manifest.extensions
    finish      = kubernetes_manifest.finish
  }

  unrepaired = {
    for id, _ in local.applied :
    id => concat(try(local.fitted[id].unrepaired_fields, local.objects[id].unrepaired_fields), lookup(local.rewritten_fields, id, []), local.is_put_off || local.objects[id].empties == null ? [] : keys(jsondecode(local.objects[id].empties)))
  }
  # Only these top-level fields are encoded, which leaves out the schemas of CRDs.
  compared = { for id, paths in local.unrepaired : id => distinct([for path in paths : regex("^[^.[]+", path)]) if length(paths) > 0 }
  asked    = { for id, names in local.compared : id => jsonencode({ for name in names : name => try(local.manifests[id][name], null) }) }
  # The import command and -refresh-only plan no edit, so an object that still has an older manifest is not compared.
  planned = {
    for id, names in local.compared : id => (
      local.asked[id] != jsonencode({ for name in names : name => try(local.resources[module.shared.resource_of[id]][id].manifest[name], null) }) ? local.asked[id] :
      jsonencode({ for name in names : name => try(local.resources[module.shared.resource_of[id]][id].object[name], local.manifests[id][name], null) })
    )
  }
  stops = flatten([local.terminating, [for i in range(min(length(local.compared) + length(local.autoscaled), 1)) : data.kustomization_check.after[i].stops]])

  # A wait that fails on create taints the object, so the next apply waits again.
  # One that fails on update does not, and only a look at the cluster shows it.
  awaited = { for id, waits in local.waits : id => waits[0] if length(waits) > 0 && local.objects[id].condition == "" }
}

# What this plan changes is unknown in part, and is left for the next one. The
# arguments are marked as sensitive to keep them out of the plan.
data "kustomization_check" "after" {
  count = min(length(local.compared) + length(local.autoscaled), 1)

  applied = sensitive({
    for id, _ in local.compared : id => {
      manifest  = local.asked[id]
      live      = local.planned[id]
      fields    = local.unrepaired[id]
      ignored   = concat(module.shared.computed_fields[id], can(local.rewritten_fields[id]) ? tolist(setsubtract(local.objects[id].computed_fields, local.unrepaired[id])) : [])
      rewritten = can(local.named_rewritten[id])
      namespace = local.namespace_of[id]
      manager   = var.field_manager
      sensitive = can(module.shared.sensitive_objects[id])
    } if !can(length([tonumber("x${local.planned[id]}")]))
  })
  scaled = {
    for id, counts in {
      for id, _ in local.autoscaled : id => {
        live    = local.is_updated[id] ? local.planned_replicas[id] : null
        planned = try(local.resources[module.shared.resource_of[id]][id].object.spec[local.count_fields[id]], null)
      }
    } : id => counts if !can(length([tonumber("x${jsonencode(counts)}")]))
  }
}

data "kubernetes_resources" "watched" {
  for_each = local.awaited
  depends_on = [
    kubernetes_manifest.definitions, kubernetes_manifest.config, kubernetes_manifest.setup, kubernetes_manifest.workloads,
    kubernetes_manifest.rest, kubernetes_manifest.extensions, kubernetes_manifest.finish,
  ]

  api_version    = local.objects[each.key].api_version
  kind           = local.objects[each.key].kind
  namespace      = local.namespace_of[each.key]
  field_selector = "metadata.name=${local.objects[each.key].name}"
  objects        = sensitive(null)
}

data "kustomization_check" "ready" {
  count = min(length(local.awaited), 1)

  awaited = sensitive({
    for id, wait in local.awaited : id => merge(wait, { live = [for object in nonsensitive(data.kubernetes_resources.watched[id].objects)[*] : jsonencode(object)] })
  })
}
