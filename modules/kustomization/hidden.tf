# A plan prints each kubernetes_manifest twice: its manifest, and its object, which
# the provider fills in. To set object to a sensitive null hides it, and changes nothing else.

locals {
  hidden = concat(
    # The object would show a sensitive value. issensitive is unknown for an unknown argument,
    # so it gets the result of coalesce, which is known, and sensitive if any argument is.
    [for id, manifest in module.shared.filled : id if issensitive(coalesce("known", jsonencode(manifest)))],
    # To replace a Job would print some 300 fields that it does not set.
    [for id, _ in local.applied : id if local.objects[id].group_kind == "batch/Job"],
  )
  object_masks = merge({ for id, _ in local.applied : id => null }, { for id in toset(local.hidden) : id => sensitive(null) })
}
