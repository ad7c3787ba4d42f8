# Which objects an instance applies, when, and what it waits for.
#
# Terraform evaluates for_each again for every instance, and walks each argument
# of a function. So resources iterate over flat maps, and only index the rest.

locals {
  # The provider's internal/apply/handover describes each field, and leaves out those that are empty.
  handover = jsondecode(nonsensitive(var.handover))
  unset = {
    for_manifest = null, for_kubectl = null, placeholders = [], content = null, revised = [], config_digest = "", revision_keys = {},
    fixed        = null, sealed = null, only_on = "", holds_data = false, takes_claims = false, in_namespace = "",
    crd_names    = [], empties = null, unrepaired_fields = [], manifest_stops = [], kubectl_stops = [], has_files = false,
  }
  objects = { for id, object in var.objects : id => merge(local.unset, object, local.described[id]) }

  excluded = merge({ for id in var.exclude : id => true }, local.hooks_not_due)
  included = { for id, object in local.objects : id => object if !can(local.excluded[id]) }

  resource_of = { for id, object in local.included : id => object.group_kind == "_/Secret" ? "secrets" : object.stage }
  members = {
    for name in ["definitions", "config", "secrets", "setup", "workloads", "rest", "extensions", "finish"] :
    name => { for id, resource in local.resource_of : id => true if resource == name }
  }

  # A kind may match no object, so its form is all that shows a slip such as v1/Namespace or _/secret.
  # Only a custom kind may be in lower case.
  group_kind = "((_|apps|autoscaling|batch|policy)/[A-Z]|[a-z0-9-]+(\\.[a-z0-9-]+)+/[A-Za-z])[A-Za-z0-9-]*"

  # What the keys of the variables may name.
  selectors = flatten([for id, object in var.objects : [id, object.group_kind] if object.group_kind != "_/Secret"])

  conditions = {
    for id, object in local.included :
    id => distinct(compact([object.condition, try(var.wait_for[id], var.wait_for[object.group_kind], "")]))
  }
  # Only one kind of wait works on an object. A finished rollout is Available too.
  rollouts = {
    for id, object in local.included :
    id => var.wait && object.rollout && length(setsubtract(local.conditions[id], ["Available"])) == 0
  }
}
