output "import_ids" {
  description = "Stage to a map of ID to import ID, for the stage's kubectl_manifest.object. An apply adopts what exists, so an import only serves to see the differences first. It has no Job, and nothing that an import should not print: a Secret, a CRD, or an object that holds something sensitive."
  value = {
    for stage in concat(keys(module.shared.members), ["roles"]) : stage => {
      for id, object in local.included :
      id => join("//", compact([object.api_version, object.kind, object.name, lookup(local.fallback_namespaces, id, object.namespace)]))
      if object.kubectl.stage == stage && !contains(["batch/Job", "_/Secret"], object.group_kind) && !can(local.crds[id]) && !can(module.shared.sensitive_objects[id])
    }
  }
}

output "review" {
  description = "ID to the object, shaped for reading. As a root output, it ends each plan with a short diff. What is sensitive, unknown or in a Secret shows only as changing."
  value       = module.shared.review
}

output "applied" {
  description = "Known once everything is applied. Pass it to another instance's after."
  value       = local.predates_origin ? terraform_data.applied.id : terraform_data.finished.id
}
