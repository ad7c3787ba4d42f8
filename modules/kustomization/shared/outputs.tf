output "objects" {
  description = "ID to all that the provider says of the object."
  value       = local.objects
}

output "build" {
  description = "The arguments of the data source that custom resources are fitted with."
  value       = { for name in ["normalize", "default_namespace", "accept", "ignore_manifest_warnings"] : name => local.handover[name] }
}

output "resource_of" {
  description = "ID to secrets or a stage, for each object that is not excluded."
  value       = local.resource_of
}

output "members" {
  description = "secrets or a stage to a map whose keys are its IDs."
  value       = local.members
}

output "signals" {
  description = "For each object that may be replaced, ID to a text that is unknown in the plan that must replace it, and is never empty."
  value       = local.signals

  # Every object depends on this output, so no -target gets past these.
  precondition {
    condition     = local.origin.module == var.module
    error_message = "This instance was applied with modules/${local.origin.module}, and a change of its source would delete every object. Change the source back. To move to the other module, give that another name, and write a removed block with destroy = false for this one."
  }

  precondition {
    condition     = !local.is_upgraded || !can(local.handover.former_defaults)
    error_message = <<-EOT
      These arguments are now on by default. That gives objects of this build other IDs or stages, and so would delete them and create them again. To keep everything as it is, add this to the data source:
        ${join("\n  ", try(local.handover.former_defaults, []))}

      To take a new default instead, set it to true. CHANGELOG.md says what that does to live objects.
    EOT
  }

  precondition {
    condition     = length(local.stops) == 0
    error_message = join("\n\n", local.stops)
  }

  precondition {
    condition     = length(local.late_install_hooks) == 0
    error_message = <<-EOT
      Helm runs these hooks only on an install, and this plan would run them on an upgrade. To run them, add this to the data source:
        accept = ${jsonencode(local.late_install_hooks)}

      To leave them out, as Helm does, add this to the module:
        exclude = ${jsonencode(local.late_install_hooks)}
    EOT
  }

  precondition {
    condition     = length(local.displaced) == 0
    error_message = "This plan would delete or move protected objects:\n  ${join("\n  ", local.displaced)}\n\n${format(local.release_steps, split(",", try(local.displaced[0], ""))[0])}"
  }
}

locals {
  stops = distinct(flatten([var.stops, [for object in local.included : var.module == "kubectl" ? object.kubectl_stops : object.manifest_stops]]))
}

output "jobs" {
  description = "ID to when a Job's spec or configuration last changed, and since when that is watched."
  value = {
    for id, since in local.watched_since : id => { revision = local.fixed_revisions[id], since = since } if local.included[id].group_kind == "batch/Job"
  }
}

output "listed" {
  description = "A map whose keys are the objects in recreate."
  value       = local.listed
}

output "guarded" {
  description = "For each object that holds data or is protected: whether protect covers it, and since when it is kept or retains its claims."
  value = {
    for id, _ in local.guarded : id => { is_protected = can(local.protected[id]) || can(local.holder_ids[id]), precaution_since = lookup(local.precaution_since, id, "") }
  }
}

output "guards" {
  description = "For each of those that this plan may not replace or move: the message, whether an earlier apply knew it, whether it has moved, and whether it has changed."
  value       = local.guards
}

output "has_new_version" {
  description = "A map whose keys are the guarded objects that their provider would replace for an edit."
  value       = local.has_new_version
}

output "is_import_command" {
  description = "Whether this is terraform import, to which the time of the plan is unknown."
  value       = local.is_import_command
}

output "is_new" {
  description = "Whether this is the instance's first plan."
  value       = local.is_new
}

output "is_upgraded" {
  description = "Whether this is the first plan on a state from before the origin was recorded."
  value       = local.is_upgraded
}

output "filled" {
  description = "ID to the object with its values, for each that has a placeholder."
  value       = local.filled_manifests
}

output "secrets" {
  description = "ID to the object with its values, for each Secret."
  value       = local.secrets
}

output "patches" {
  description = "var.patches, with its values."
  value       = merge(var.patches, { for id, patch in var.patches : id => jsonencode(local.filled[patch]) if can(local.templates[id]) })
}

output "revisions" {
  description = "ID to a text that changes whenever a Secret's data does, and that says nothing about it."
  value       = { for id, _ in local.members.secrets : id => local.revisions[id] }
}

output "group_kind_pattern" {
  description = "A regular expression for a group/Kind."
  value       = local.group_kind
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

output "hidden_fields" {
  description = "ID to the paths that a sensitive argument reaches, for each object that has any. A path has at most four keys, with dots between them."
  value       = local.hidden_fields
}

output "hidden_steps" {
  description = "The same, as a map from a path to 1, and from each path above it to 2."
  value       = local.hidden_steps
}

output "sensitive_objects" {
  description = "A map whose keys are the objects that hold something sensitive, from an argument or from values, other than a Secret's data."
  value       = local.sensitive_objects
}

output "review" {
  description = "ID to the object, shaped for reading."
  value       = local.review
}
