# Finds what is sensitive in each object.
#
# Terraform drops the mark from what a data source returns, but not from its arguments.
# The provider's internal/apply/reach says which fields each part of those reaches.

locals {
  # A path has at most four keys. jsonencode is sensitive if anything in its argument is.
  sensitive_reach = [
    for group in try(local.handover.reach, []) : group if anytrue([
      for p in group.paths : issensitive(jsonencode(try(
        var.arguments[p[0]][p[1]][p[2]][p[3]], var.arguments[p[0]][p[1]][p[2]], var.arguments[p[0]][p[1]], var.arguments[p[0]],
      )))
    ])
  ]
  described = merge(local.handover.objects, [for group in local.sensitive_reach : lookup(group, "objects", {})]...)
  hidden_fields = {
    for id, _ in merge(local.sensitive_reach[*].fields...) : id => distinct(flatten([for group in local.sensitive_reach : lookup(group.fields, id, [])]))
    if can(local.included[id])
  }

  # For a walk down an object: a path has 1 if it is hidden, and 2 if something below it is. The walk
  # picks from a tuple by that number, since a conditional wants one type, and try a known value.
  hidden_steps = {
    for id, fields in local.hidden_fields : id => merge(concat(
      [for field in fields : { for n in range(1, length(split(".", field)), 1) : join(".", slice(split(".", field), 0, n)) => 2 }],
      [{ for field in fields : field => 1 }],
    )...)
  }

  # The objects that have a value itself, and not in a Secret's data or as a hash.
  value_holders = { for key, ids in local.value_users : key => [for id in ids : id if strcontains(local.included[id].review, "__TF__${key}__TF__")] }

  # issensitive is unknown for an unknown argument, so it gets the result of coalesce, which is known, and sensitive if any argument is.
  sensitive_values  = { for key, _ in local.value_users : key => true if issensitive(coalesce("known", var.values[key])) }
  sensitive_objects = { for id in toset(concat(keys(local.hidden_fields), flatten([for key, _ in local.sensitive_values : local.value_holders[key]]))) : id => true }
}
