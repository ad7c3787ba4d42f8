# Stops a plan that would lose an object that holds data, or that is protected.
#
# To replace or to move an object is to create it although it is there. Each module
# finds out in its own way whether it is there, and looks for such a create right after
# each stage, on the path of all that follows. A -target on the object itself ends before
# that, so what the configuration alone shows also stops before the stage.
#
# A postcondition would need neither, but self fails the import command and -refresh-only
# while another instance is not in state: https://github.com/hashicorp/terraform/issues/28939.

locals {
  protected = {
    for id, object in local.included : id => true
    if contains(var.protect, id) || contains(var.protect, object.group_kind) || object.keep && coalesce(var.protect_annotated, !can(var.kept[id]))
  }
  # A plan that begins to protect an object lets it through. That is how a release works.
  unreleased = {
    for id, _ in local.protected : id => local.included[id]
    if can(length([tonumber("x${terraform_data.protected[id].id}")])) ? false : can(terraform_data.protected[id].id)
  }

  # The cluster deletes an object along with its Namespace, and with its CRD.
  holders_of = {
    for id, object in local.included : id => merge(
      { for namespace in compact([object.in_namespace]) : namespace => namespace },
      { for kind in [object.group_kind] : "the CRD of ${kind}" => "apiextensions.k8s.io/CustomResourceDefinition/_/${object.crd}" if !object.built_in },
    ) if can(local.protected[id])
  }
  holders    = merge(values(local.holders_of)...)
  holder_ids = { for key, id in local.holders : id => key... }
  held       = transpose({ for id, _ in local.unreleased : id => values(local.holders_of[id]) })

  guarded = { for id, object in local.included : id => "${object.group_kind}/${object.name}" if object.holds_data || can(local.protected[id]) }
  # Objects of one kind and name share a record, since a move may change all else in an ID.
  namesakes  = { for id, name in local.guarded : name => id... }
  namespaces = { for name, ids in local.namesakes : name => join(" ", [for id in ids : local.included[id].in_namespace]) }
  addresses  = { for name, ids in local.namesakes : name => join(" ", [for id in ids : "${local.resource_of[id]}:${id}"]) }
  places     = { for name, _ in local.namesakes : name => "${local.namespaces[name]} ${local.addresses[name]}" }
  # kubernetes_manifest sees for itself that an object at a new address is there.
  first_places = var.module == "kubectl" ? local.places : local.namespaces

  is_known = { for name, _ in local.namesakes : name => try(terraform_data.place[name].input.since != plantimestamp(), false) }
  has_moved = {
    for name, is_known in local.is_known :
    name => !is_known ? false : terraform_data.place[name].input.first != local.first_places[name] || can(length([tonumber("x${terraform_data.place[name].output.last}")]))
  }
  # To remove the place from state lets one through, for an object that is imported at its new version.
  has_new_version = {
    for id, name in local.guarded : id => true
    if local.is_import_command ? false : can(length([tonumber("x${terraform_data.version[id].output.of}")])) ? local.is_known[name] && terraform_data.version[id].input.since != plantimestamp() : false
  }

  # Terraform deletes an object with the settings of its last apply, so these count only once they are applied.
  precaution_of = {
    for id, name in local.guarded : id => "${name} ${can(var.kept[id]) ? "is kept" : "retains its claims"}"
    if can(var.kept[id]) || local.included[id].group_kind == "apps/StatefulSet" && !local.included[id].takes_claims
  }
  precaution_since = { for id, key in local.precaution_of : id => try(terraform_data.precaution[key].input, plantimestamp()) if !local.is_import_command }
  has_precaution   = { for id, since in local.precaution_since : id => true if since != plantimestamp() }

  # Why each may not be replaced or moved, and what to do. It is "" for those that may.
  reasons = {
    for id, _ in local.guarded : id => (
      can(local.unreleased[id]) ? "It is protected. ${format(local.release_steps, id)}" :
      can(local.held[id]) ? "The cluster would delete ${join(", ", local.held[id])} with it, which is protected. ${format(local.release_steps, local.held[id][0])}" :
      !local.included[id].holds_data || can(var.kept[id]) && can(local.has_precaution[id]) ? "" :
      local.included[id].group_kind == "apps/StatefulSet" && (!can(local.has_precaution[id]) || contains(var.taking_claims, id)) ?
      "It may take its claims with it. Set spec.persistentVolumeClaimRetentionPolicy.whenDeleted: Retain, and apply that by itself first. Then add the object to the module's recreate." :
      can(local.listed[id]) ? "" : "It holds data. If you mean to lose that, add this to the module:\n  recreate = [\"${id}\"]"
    )
  }
  release_steps = "To let one plan through, release it:\n  terraform state rm \"$(terraform state list | grep -F 'terraform_data.protected[\"%s\"]')\""

  guards = {
    for id, reason in local.reasons : id => {
      is_known  = local.is_known[local.guarded[id]]
      has_moved = local.has_moved[local.guarded[id]]
      # The configuration alone would replace it.
      is_changed = can(local.has_new_version[id]) || can(length([tonumber("x${local.signals[id]}")]))
      message    = <<-EOT
        This plan would delete ${id} and create it again. ${reason}

        To keep it: if it is tainted, as after a failed wait or an interrupted apply, run terraform untaint on its address. If it has a new address, write a moved block. Otherwise undo the change, or ${var.module == "kubectl" ? "apply keep first" : "run terraform state rm on it and on the module's terraform_data.place[\"${local.guarded[id]}\"], and import it"}. If it is not in state at all, ${var.module == "kubectl" ? "recreate only adopts it" : "import it"}.
      EOT
    } if local.is_import_command ? false : reason != ""
  }
  # It replaces nothing, and has no time of a plan: that is unknown, or the year 1 on Terraform 1.9.
  is_import_command = can(length([tonumber("x${plantimestamp()}")])) ? true : startswith(plantimestamp(), "0001")

  # Under -target, Terraform may delete the old object without planning its new address.
  displaced = concat(
    [for id, _ in local.unreleased : id if terraform_data.protected[id].triggers_replace.resource != local.resource_of[id]],
    flatten([
      for id, _ in local.unreleased : [
        for key, holder in local.holders_of[id] : "${id}, along with ${key}"
        if !can(local.included[holder]) && try(terraform_data.holder[key].triggers_replace != plantimestamp() && can(length([tonumber("x${terraform_data.holder[key].output}")])), false)
      ]
    ]),
  )
}

# prevent_destroy cannot depend on a variable, so each protected object has this
# stand-in. A plan that drops the object drops its stand-in too, and fails. The
# comment on the next line is for that error, which quotes it.
resource "terraform_data" "protected" { # Protected, or marked to be kept. To release it, run terraform state rm on the address below.
  for_each = local.protected
  # A destroy of anything that these come from takes the objects along, so it must take this too.
  depends_on = [var.after, var.values, var.wait, var.wait_for, var.timeout, var.field_manager, var.computed_fields, var.recreate]

  triggers_replace = { resource = local.resource_of[each.key] }

  lifecycle {
    prevent_destroy = true
    ignore_changes  = all
  }
}

# Whether a protected object's holder is in this instance. Its output is unknown in the plan that changes that.
resource "terraform_data" "holder" {
  for_each = local.holders

  input            = can(local.included[each.value])
  triggers_replace = plantimestamp()

  lifecycle {
    ignore_changes = [triggers_replace]
  }
}

# Where the objects of one kind and name were at first, and at the last apply. An apply
# with -target may record a move that it does not make, and the first place still shows that.
resource "terraform_data" "place" {
  for_each = local.places

  input            = { since = plantimestamp(), first = local.first_places[each.key], last = each.value }
  triggers_replace = length(local.namesakes[each.key])

  lifecycle {
    ignore_changes = [input.since, input.first]
  }
}

# What makes a provider replace the object. Its output is unknown in the plan that changes that.
# The built-in kinds that hold data have only one version.
resource "terraform_data" "version" {
  for_each = { for id, _ in local.guarded : id => true if !(local.included[id].built_in && local.included[id].holds_data) }

  input = { since = plantimestamp(), of = can(var.fixed_whole[each.key]) ? sha256("${local.salt}${var.fixed_whole[each.key]}") : local.included[each.key].api_version }

  lifecycle {
    ignore_changes = [input.since]
  }
}

resource "terraform_data" "precaution" {
  for_each = { for id, key in local.precaution_of : key => id... }

  input            = plantimestamp()
  triggers_replace = length(each.value)

  lifecycle {
    ignore_changes = [input]
  }
}
