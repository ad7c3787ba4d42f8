# A custom resource of an early stage, such as a Certificate, cannot become ready
# before its operator runs. If its CRD is in this instance, the operator is taken
# to be among the workloads, and the object is waited for after those.

locals {
  operated = {
    for id, object in local.included : id => true
    if length(module.shared.conditions[id]) > 0 && contains(["definitions", "config", "setup"], object.stage) &&
    can(local.included[local.crd_of[id]]) && length(module.shared.members.workloads) > 0
  }
  setup_jobs = [for id, _ in module.shared.members.setup : id if local.objects[id].group_kind == "batch/Job"]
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

check "order" {
  assert {
    condition     = length(local.operated) == 0 || length(local.setup_jobs) == 0
    error_message = "These objects are waited for only after the workloads, because their operator starts there:\n  ${join("\n  ", keys(local.operated))}\n\nSo these Jobs do not wait for them:\n  ${join("\n  ", local.setup_jobs)}\n\nIf a Job needs one, put the operator and its CRDs in an instance of their own, and pass its applied to after."
  }
}
