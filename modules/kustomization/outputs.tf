output "pending" {
  description = "IDs held back until their CRD is installed or upgraded. If there are any, apply again."
  value       = local.pending
}

output "import_ids" {
  description = "Resource name to a map of ID to import ID, for import blocks and terraform import."
  value = {
    for name, members in local.members : name => {
      for id, _ in members :
      id => name == "secrets" ? "${coalesce(local.objects[id].namespace, "default")}/${local.objects[id].name}" : try(local.fitted[id].import_id, var.kustomization.import_ids[id])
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

  precondition {
    condition     = length(local.stops) == 0
    error_message = join("\n\n", local.stops)
  }
}
