output "resource_of" {
  description = "ID to secrets or a stage, for each object that is not excluded."
  value       = local.resource_of
}

output "members" {
  description = "secrets or a stage to a map whose keys are its IDs."
  value       = local.members
}

output "filled" {
  description = "ID to the object with its values, for each that has a placeholder."
  value       = local.filled_manifests
}

output "secrets" {
  description = "ID to the object with its values, for each Secret."
  value       = local.secrets
}

output "job_hashes" {
  description = "ID to a hash of what replaces a Job, or to null."
  value       = local.job_hashes
}

output "fixed_content" {
  description = "ID to a hash of the content whose change replaces the object, or to null."
  value       = local.fixed_content
}

output "rollouts" {
  description = "ID to whether later stages wait for its rollout."
  value       = local.rollouts
}

output "conditions" {
  description = "ID to the conditions that later stages wait for, unless they wait for its rollout."
  value       = { for id, conditions in local.conditions : id => [for condition in conditions : condition if !local.rollouts[id]] }
}

output "computed_fields" {
  description = "ID to the paths that var.computed_fields gives it."
  value       = { for id, object in local.included : id => concat(try(var.computed_fields[object.group_kind], []), try(var.computed_fields[id], [])) }
}

output "review" {
  description = "ID to the object, shaped for reading."
  value       = { for id, json in var.reviews : id => jsondecode(json) if can(local.resource_of[id]) }
}
