# The objects that this plan may not create, because they are there. See shared/guard.tf.

locals {
  is_there = merge(local.exists, local.secret_exists)

  at_risk = {
    for id, guard in module.shared.guards : id => "${guard.message}${local.is_put_off ? "\nIf it is not in the cluster, replace depends_on on this module with after, so that the module can see that." : ""}"
    if can(local.is_there[id]) ? guard.has_moved || (can(length([tonumber("x${local.is_there[id]}")])) ? guard.is_known || module.shared.is_upgraded : local.is_there[id]) : false
  }
  foreseen = [for id, stop in local.at_risk : stop if module.shared.guards[id].is_changed]

  taking_claims = [
    for id, objects in local.found : id
    if local.is_put_off ? false : try(objects[0].spec.persistentVolumeClaimRetentionPolicy.whenDeleted == "Delete", false)
  ]
  terminating = [
    for id, objects in local.found : "${id} has been deleted in the cluster, and only a finalizer holds it. Let that finish, as by stopping the pods that mount a claim. The next apply then creates it again."
    if local.is_put_off || !local.objects[id].holds_data ? false : try(objects[0].metadata.deletionTimestamp != null, false)
  ]
}
