# How this instance began: with which module, with which build, and when.
#
# Two idioms recur in these modules:
#
# - A record that holds plantimestamp() under ignore_changes has the time of this
#   plan only if this plan creates or replaces it.
# - can(length([tonumber("x${value}")])) is true only while the value is unknown,
#   since no known text gets through tonumber. It turns false during the apply, so
#   it may stop a plan, but no argument of a resource may depend on it.
#
# The import command and -refresh-only plan no record, so each is read through try.

resource "terraform_data" "origin" {
  depends_on = [var.after]

  input            = { module = var.module, since = plantimestamp() }
  triggers_replace = sensitive("${local.handover.digest} ${uuid()}") # This is also the salt of review.tf.

  lifecycle {
    ignore_changes = all
  }
}

locals {
  origin      = try(terraform_data.origin.input, { module = var.module, since = plantimestamp() })
  is_new      = local.origin.since == plantimestamp()
  is_upgraded = var.predates_origin && local.is_new

  # Helm runs these on upgrades only, so they wait for the first change of the build.
  is_first_build = var.predates_origin ? false : nonsensitive(try(startswith(terraform_data.origin.triggers_replace, local.handover.digest), true))
  hooks_not_due = {
    for id in [for id, object in local.objects : id if object.only_on == "upgrade"] :
    id => true if can(length([tonumber("x${local.is_first_build}")])) ? true : local.is_first_build
  }
  late_install_hooks = [
    for id in [for id, object in local.included : id if object.only_on == "install" && object.group_kind == "batch/Job"] :
    id if !local.is_new && local.fixed_revisions[id] == plantimestamp()
  ]
}
