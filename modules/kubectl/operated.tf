# A custom resource of an early stage, such as a Certificate, cannot become ready
# before its operator runs. If its CRD is in this instance, the operator is taken
# to be among the workloads, and the object is waited for after those.

locals {
  operated = {
    for id, object in local.included : id => true
    if length(module.shared.conditions[id]) > 0 && contains(["definitions", "config", "setup"], object.stage) &&
    can(local.included[local.crd_of[id]]) && length(module.shared.members.workloads) > 0
  }

  early_jobs = [for id, _ in module.shared.members.setup : id if local.objects[id].group_kind == "batch/Job" && !can(local.accepted[id])]
  order_stops = length(local.operated) == 0 || length(local.early_jobs) == 0 ? [] : [
    <<-EOT
      These objects can be waited for only after the workloads, because their operator starts there:
        ${join("\n  ", keys(local.operated))}

      So the Jobs in setup would start before wait_for is met. If one needs such an object, put the operator and its CRDs in an instance of their own, and pass its applied to after. Otherwise add this to the data source:
        accept = ${jsonencode(local.early_jobs)}
    EOT
  ]
}

# This sends each of them once more, unchanged, and never deletes one.
module "operated" {
  source     = "./stage"
  depends_on = [module.workloads]

  objects = {
    for id, _ in local.operated :
    id => merge(local.settings[id], { conditions = module.shared.conditions[id], kept = true, witnessed = false, guard = null, may_replace = false, count_patch = null })
  }
}
