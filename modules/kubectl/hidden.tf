# The fields of each object that a plan does not print.

locals {
  # issensitive is unknown for an unknown value, and the provider hides nothing while this
  # list is unknown. So it asks only about an object's own values: then its body is unknown too.
  sensitive_placeholders = {
    for id, _ in module.shared.filled :
    id => [for key in local.objects[id].placeholders : "__TF__${key}__TF__" if try(issensitive(var.values[key]), false)]
  }

  hidden = {
    for id, object in local.included : id => distinct(concat(
      object.group_kind == "_/Secret" ? ["data", "stringData"] : [],
      strcontains(object.group_kind == "_/Secret" ? local.json[id] : "", "/last-applied-configuration") ? ["metadata.annotations"] : [], # A copy of the Secret.
      can(local.crds[id]) ? ["spec.versions"] : [],
      reverse(sort(lookup(module.shared.hidden_fields, id, []))),                                                                       # Inner fields first.
      can(module.shared.hidden_fields[id]) || length(lookup(local.sensitive_placeholders, id, [])) > 0 ? ["metadata.annotations"] : [], # One has a hash of the object.
      flatten([
        for placeholder in lookup(local.sensitive_placeholders, id, []) :
        [for name, value in jsondecode(local.json[id]) : name if strcontains(jsonencode(value), placeholder)]
      ]),
    ))
  }
}
