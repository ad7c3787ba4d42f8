# Which stage applies each object, and how.

module "shared" {
  source = "../kustomization/shared"

  module          = "kubectl"
  handover        = try(var.kustomization.internal, "")
  objects         = try(var.kustomization.objects, {})
  arguments       = try({ for name, value in var.kustomization : name => value if !contains(["ids", "ids_prio", "import_ids", "internal", "manifests", "objects"], name) }, {})
  manifests       = local.json
  patches         = local.patches
  kept            = local.kept
  stops           = concat(local.autoscaling_stops, local.client_side_stops, local.keep_stops, local.order_stops)
  predates_origin = local.predates_origin
  applied         = terraform_data.finished.id

  after             = var.after
  exclude           = setunion(var.exclude, var.only == null ? [] : setsubtract(keys(var.kustomization.objects), var.only))
  values            = var.values
  wait              = var.wait
  wait_for          = var.wait_for
  timeout           = var.timeout
  field_manager     = var.field_manager
  computed_fields   = var.computed_fields
  protect           = var.protect
  protect_annotated = var.protect_annotated
  recreate          = var.recreate
}

locals {
  objects         = module.shared.objects
  predates_origin = try(terraform_data.applied.input == null, false)

  unset    = { autoscaled_patch = "", count_patch = "", count_is_default = false, ignored_fields = [] }
  handling = { for id, object in local.objects : id => merge(local.unset, object.kubectl) }
  included = { for id, _ in module.shared.resource_of : id => local.objects[id] }
  crds     = { for id, object in local.included : id => true if object.group_kind == "apiextensions.k8s.io/CustomResourceDefinition" }
  accepted = { for id, object in local.included : id => true if contains(local.accept, id) || contains(local.accept, object.group_kind) }
  accept   = coalesce(module.shared.build.accept, [])
  crd_of   = { for id, object in local.included : id => "apiextensions.k8s.io/CustomResourceDefinition/_/${object.crd}" }

  # Only the cluster knows the scope of these. The provider drops a namespace that the kind does not have.
  fallback_namespaces = {
    for id, object in local.included : id => var.kustomization.default_namespace if !object.built_in && object.crd == "" && object.namespace == ""
  }

  signals     = module.shared.signals
  may_replace = keys(local.signals)
  guarded     = module.shared.guarded
  # An upgrade has no witnesses yet, so it takes every object to be there.
  guards = { for id, guard in module.shared.guards : id => { message = guard.message, is_changed = guard.is_changed, is_there = guard.has_moved || module.shared.is_upgraded } }

  settings = {
    for id, object in local.included : id => {
      api_version        = object.api_version
      group_kind         = object.group_kind
      is_crd             = can(local.crds[id])
      name               = object.name
      namespace          = object.namespace
      fallback_namespace = lookup(local.fallback_namespaces, id, null)
      body               = local.bodies[id]
      count_patch        = can(local.autoscaled[id]) || local.handling[id].count_patch == "" || local.handling[id].count_is_default ? null : var.force_conflicts ? local.handling[id].count_patch : "{}"
      server_side        = local.handling[id].server_side
      field_manager      = lookup(local.field_managers, id, var.field_manager)
      force_conflicts    = var.force_conflicts && local.handling[id].server_side
      hidden             = local.hidden[id]
      ignored            = concat(local.handling[id].ignored_fields, [for path in module.shared.computed_fields[id] : replace(path, "/\\[\"?(.*?)\"?\\]/", ".$1")])

      replaceable = contains(["batch/Job", "_/Secret"], object.group_kind)
      may_replace = contains(local.may_replace, id)
      signal      = lookup(local.signals, id, null)
      is_outdated = lookup(local.is_outdated, id, false)
      kept        = can(local.kept[id])
      # A replacement must wait for the old object to go, or it would be applied to that one.
      awaits_delete = local.handling[id].deletion != "requested" || can(module.shared.listed[id])
      # A second copy of every CRD would double the state, so its wait is its witness unless protect covers it.
      witnessed        = can(local.guarded[id]) && (!can(local.crds[id]) || try(local.guarded[id].is_protected, false))
      guard            = lookup(local.guards, id, null)
      precaution_since = try(local.guarded[id].precaution_since, "")

      awaited    = module.shared.rollouts[id] || length(module.shared.conditions[id]) > 0
      rollout    = module.shared.rollouts[id]
      patterns   = module.shared.rollouts[id] ? local.rolled_out[object.group_kind] : []
      conditions = can(local.operated[id]) ? [] : module.shared.conditions[id]
      timeout    = var.timeout
    }
  }

  stages = {
    for stage in concat(keys(module.shared.members), ["roles"]) :
    stage => { for id, settings in local.settings : id => settings if local.handling[id].stage == stage }
  }
}

# Every state has this, and one of format 1 to 3 has it without an input. Its id is then the output applied.
resource "terraform_data" "applied" {
  input = "origin"

  lifecycle {
    ignore_changes = [input]
  }
}
