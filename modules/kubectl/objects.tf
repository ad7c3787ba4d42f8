# Which stage applies each object, and how.

module "shared" {
  source = "../kustomization/shared"

  objects   = local.objects
  manifests = local.json
  reviews   = var.kustomization.reviews

  exclude           = setunion(var.exclude, var.only == null ? [] : setsubtract(keys(local.objects), var.only))
  values            = var.values
  wait              = var.wait
  wait_for          = var.wait_for
  timeout           = var.timeout
  field_manager     = var.field_manager
  computed_fields   = var.computed_fields
  protect           = var.protect
  protect_annotated = var.protect_annotated
}

locals {
  objects  = var.kustomization.objects
  included = { for id, _ in module.shared.resource_of : id => local.objects[id] }
  crds     = { for id, object in local.included : id => true if object.group_kind == "apiextensions.k8s.io/CustomResourceDefinition" }
  # The custom resources whose schema and scope only the cluster knows.
  foreign = { for id, object in local.included : id => object if !object.built_in && object.crd == "" }

  # A namespace admin may only bind a Role that exists, so Roles get a stage of their own.
  stage_of = {
    for id, stage in module.shared.resource_of :
    id => stage == "config" && can(regex("^rbac\\.authorization\\.k8s\\.io/(Cluster)?Role/", id)) ? "roles" : stage
  }

  # The cluster refuses to delete these, or makes them again at once, so a delete would never end.
  permanent = "^_/(Namespace/_/(default|kube-public|kube-system)|ServiceAccount/[^/]+/default|ConfigMap/[^/]+/kube-root-ca\\.crt)$"

  # The provider drops a namespace that the kind does not have.
  fallback_namespaces = { for id, object in local.foreign : id => var.kustomization.default_namespace if object.namespace == "" }

  stages = {
    for stage in concat(keys(module.shared.members), ["roles"]) : stage => {
      for id, object in local.included : id => {
        api_version        = object.api_version
        group_kind         = object.group_kind
        name               = object.name
        namespace          = object.namespace
        fallback_namespace = lookup(local.fallback_namespaces, id, null)
        body               = local.bodies[id]
        server_side        = !object.repeated_key || stage == "secrets" # A client-side error quotes the object.
        field_manager      = can(local.autoscaled[id]) ? local.autoscaled_manager : var.field_manager
        permanent          = can(regex(local.permanent, id))
        fixed_content      = module.shared.fixed_content[id]
        hidden             = local.hidden[id]
        ignored            = local.ignored[id]
        rollout            = module.shared.rollouts[id]
        conditions         = module.shared.conditions[id]
      } if local.stage_of[id] == stage
    }
  }
}
