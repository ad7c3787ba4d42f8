# Whether each guarded object is there. See shared/guard.tf, and order.tf for the verdict.

locals {
  is_there = merge(local.exists, local.secret_exists)

  guards = {
    for id, guard in module.shared.guards : id => {
      message     = "${guard.message}${local.is_put_off ? "\nIf it is not in the cluster, replace depends_on on this module with after, so that the module can see that." : ""}"
      is_there    = guard.has_moved ? true : local.is_put_off ? guard.is_known || module.shared.is_upgraded : lookup(local.is_there, id, null)
      api_version = local.objects[id].api_version
      kind        = local.objects[id].kind
      namespace   = lookup(local.namespace_of, id, "")
      name        = local.objects[id].name
    } if !can(local.absent[id]) && try(local.wanted[id].lacks, "") != "version"
  }
  foreseen = [for id, guard in local.guards : guard.message if module.shared.guards[id].is_changed && guard.is_there == true]

  listed_guarded = { for id, _ in module.shared.listed : id => true if can(module.shared.guarded[id]) }
  taking_claims = [
    for id, _ in local.listed_guarded : id
    if local.is_put_off ? false : try(local.found[id][0].spec.persistentVolumeClaimRetentionPolicy.whenDeleted == "Delete", false)
  ]

  terminating = [
    for id, since in { for id, _ in local.guards : id => try(local.resources[module.shared.resource_of[id]][id].object.metadata.deletionTimestamp, null) } :
    "${id} has been deleted in the cluster, and only a finalizer holds it. Let that finish, as by stopping the pods that mount a claim. The next apply then creates it again. If it is meant to go, leave it out of the build, and run terraform state rm on it."
    if can(length([tonumber("x${since}")])) ? false : nonsensitive(since != null)
  ]
}
