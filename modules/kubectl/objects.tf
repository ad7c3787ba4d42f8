# Which stage applies each object, and how.

module "shared" {
  source = "../kustomization/shared"

  objects    = local.objects
  manifests  = local.json
  patches    = local.patches
  reviews    = var.kustomization.reviews
  namespaces = { for id, namespace in local.fallback_namespaces : id => coalesce(namespace, "default") }
  renewed    = local.renewed
  applied    = terraform_data.applied.id

  exclude           = setunion(var.exclude, var.only == null ? [] : setsubtract(keys(local.objects), var.only))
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
  objects   = var.kustomization.objects
  handling  = var.kustomization.kubectl
  immutable = module.shared.immutable
  included  = { for id, _ in module.shared.resource_of : id => local.objects[id] }
  crds      = { for id, object in local.included : id => true if object.group_kind == "apiextensions.k8s.io/CustomResourceDefinition" }

  # Only the cluster knows the scope of these. The provider drops a namespace that the kind does not have.
  fallback_namespaces = {
    for id, object in local.included : id => var.kustomization.default_namespace if !object.built_in && object.crd == "" && object.namespace == ""
  }

  # States hold these hashes. A Secret's replaces nothing, but to drop it would show as a replacement.
  fixed_content = merge(module.shared.job_hashes, {
    for id, secret in module.shared.secrets : id => sensitive(sha256(jsonencode([
      coalesce(lookup(secret, "type", null), "Opaque"),
      lookup(secret, "immutable", false) == true ? jsonencode(lookup(secret, "data", {})) : "",
    ])))
  })

  settings = {
    for id, object in local.included : id => {
      api_version        = object.api_version
      group_kind         = object.group_kind
      is_crd             = can(local.crds[id])
      name               = object.name
      namespace          = object.namespace
      fallback_namespace = lookup(local.fallback_namespaces, id, null)
      body               = local.bodies[id]
      count_patch        = can(local.autoscaled[id]) || local.handling[id].count_patch == "" ? null : var.force_conflicts ? local.handling[id].count_patch : "{}"
      server_side        = local.handling[id].server_side
      field_manager      = lookup(local.field_managers, id, var.field_manager)
      force_conflicts    = var.force_conflicts && local.handling[id].server_side
      hidden             = local.hidden[id]
      ignored            = concat(local.handling[id].ignored_fields, [for path in module.shared.computed_fields[id] : replace(path, "/\\[\"?(.*?)\"?\\]/", ".$1")])

      replaceable = contains(["batch/Job", "_/Secret"], object.group_kind)
      kept        = can(local.kept[id]) || local.handling[id].deletion == "skipped"
      watched     = can(module.shared.watched[id])
      stamp       = module.shared.stamp
      # A replacement must wait for the old object to go, or it would be applied to that one.
      awaits_delete     = local.handling[id].deletion != "requested" || local.immutable[id].replaces
      fixed_content     = local.fixed_content[id]
      immutable_content = object.job_spec == "" ? local.immutable[id].content : null
      replaces          = local.immutable[id].replaces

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

  caveats = flatten([for id, _ in local.included : [for caveat in local.handling[id].caveats : "${id}: ${caveat}"]])
}

check "caveats" {
  assert {
    condition     = length(local.caveats) == 0
    error_message = join("\n\n", local.caveats)
  }
}
