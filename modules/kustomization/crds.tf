# Finds the cluster's CRD for each custom resource. kubernetes_manifest cannot
# plan an object before its CRD exists, so such objects wait for the next apply.
#
# Leaving out a live object would delete it. So the only ground is that nothing
# in the cluster serves the kind, and a lookup that fails, fails the plan.
#
# To the terraform import command, a data source without instances is unknown.
# So each is only ever indexed, by the keys of its for_each. Under a user's
# mock_provider its objects are null, which [*] makes an empty list.

locals {
  custom_resources = { for id, _ in module.shared.resource_of : id => local.objects[id] if !local.objects[id].built_in }

  # The kinds whose CRD this configuration installs. Any other missing kind is a typo.
  expected_kinds = toset([for object in local.custom_resources : object.group_kind if object.crd != "" || contains(var.external_crds, object.group_kind)])
  wanted_kinds   = setunion(local.expected_kinds, [for object in local.custom_resources : object.group_kind if length(object.crd_names) > 0])
  crd_names      = toset(flatten([for object in local.custom_resources : object.crd_names]))

  found_by_name = merge([for name in local.crd_names : {
    for crd in nonsensitive(data.kubernetes_resources.crd[name].objects)[*] : "${crd.spec.group}/${crd.spec.names.kind}" => jsonencode({ spec = crd.spec })
  }]...)
  # A CRD in the build has no other name.
  not_found = setsubtract(local.wanted_kinds, concat(keys(local.found_by_name), [for object in local.custom_resources : object.group_kind if object.crd != ""]))
  found_in_all = merge([for i in range(min(length(local.not_found), 1)) : {
    for crd in nonsensitive(data.kubernetes_resources.all_crds[i].objects)[*] : "${crd.spec.group}/${crd.spec.names.kind}" => jsonencode({ spec = crd.spec })
    if contains(local.not_found, "${crd.spec.group}/${crd.spec.names.kind}")
  }]...)
  live_crds = merge(local.found_by_name, local.found_in_all)

  without_crd = setsubtract(local.expected_kinds, keys(local.live_crds))
  aggregated_groups = flatten([for i in range(min(length(setintersection(local.without_crd, var.external_crds)), 1)) : [
    for service in nonsensitive(data.kubernetes_resources.api_services[i].objects)[*] : service.spec.group if try(service.spec.service.name, null) != null
  ]])
  missing_kinds = { for kind in local.without_crd : kind => true if !contains(local.aggregated_groups, split("/", kind)[0]) }
}

# The singular data source would fail on a missing CRD.
data "kubernetes_resources" "crd" {
  for_each = local.crd_names

  api_version    = "apiextensions.k8s.io/v1"
  kind           = "CustomResourceDefinition"
  field_selector = "metadata.name=${each.key}"
  objects        = sensitive(null)
}

# Slow on a large cluster, so it is read only when no likely name was right.
data "kubernetes_resources" "all_crds" {
  count = min(length(local.not_found), 1) # Unknown? Then replace depends_on on this module with after.

  api_version = "apiextensions.k8s.io/v1"
  kind        = "CustomResourceDefinition"
  objects     = sensitive(null)
}

data "kubernetes_resources" "api_services" {
  count = min(length(setintersection(local.without_crd, var.external_crds)), 1) # Unknown? Then replace depends_on on this module with after.

  api_version = "apiregistration.k8s.io/v1"
  kind        = "APIService"
  objects     = sensitive(null)
}
