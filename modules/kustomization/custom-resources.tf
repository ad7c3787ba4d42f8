# Fits each custom resource to its CRD. If the live CRD lacks something that this
# configuration is about to add, the object waits for the next apply: a live one
# at its present content, a new one by being left out.

locals {
  as_written = {
    for id, object in local.custom_resources : id => coalesce(object.for_kubectl, var.kustomization.manifests[id])
  }
  # The CRDs that this instance applies exactly as they are written.
  next_crds = {
    for kind, ids in { for object in local.custom_resources : object.group_kind => "apiextensions.k8s.io/CustomResourceDefinition/_/${object.crd}"... } :
    kind => var.kustomization.manifests[ids[0]] if can(module.shared.resource_of[ids[0]]) && length(try(local.objects[ids[0]].placeholders, [])) == 0
  }

  scaled_resources = [for id, object in local.custom_resources : id if object.autoscaled || contains(module.shared.computed_fields[id], "spec.replicas")]

  wanted = merge([for i in range(min(length(local.as_written), 1)) : nonsensitive(data.kustomization_fit.wanted[i].objects)]...)
  ahead  = { for id, object in local.wanted : id => object if object.lacks != "" }
  live   = merge([for id, _ in local.ahead : { for object in nonsensitive(data.kubernetes_resources.ahead[id].objects)[*] : id => jsonencode(object) }]...)

  held         = { for id, json in local.live : id => json if local.ahead[id].lacks == "fields" }
  holds        = [for i in range(min(length(local.held), 1)) : data.kustomization_fit.held[i]]
  fitted       = merge(local.wanted, [for hold in local.holds : nonsensitive(hold.objects)]...)
  interim_crds = merge([for hold in local.holds : nonsensitive(hold.interim_crds)]...)

  unserved = [
    for id, object in local.ahead : id
    if object.lacks == "version" && (can(local.live[id]) || !contains(local.expected_kinds, local.objects[id].group_kind))
  ]
  absent = {
    for id, object in local.custom_resources : id => true
    if can(local.missing_kinds[object.group_kind]) || can(local.ahead[id]) && !can(local.live[id]) && !contains(local.unserved, id)
  }
  pending = [for id, _ in merge(local.absent, local.held) : id]
}

data "kustomization_fit" "wanted" {
  count = min(length(local.as_written), 1)

  manifests                = local.as_written
  live_crds                = values(local.live_crds)
  next_crds                = values(local.next_crds)
  autoscaled               = local.scaled_resources
  webhooks                 = local.webhooks
  rewritten                = var.rewritten_by_webhooks
  external_kinds           = local.expected_kinds
  normalize                = module.shared.build.normalize
  default_namespace        = module.shared.build.default_namespace
  accept                   = module.shared.build.accept
  ignore_manifest_warnings = module.shared.build.ignore_manifest_warnings
}

data "kubernetes_resources" "ahead" {
  for_each = local.ahead # Unknown? Then replace depends_on on this module with after.

  api_version    = each.value.live_api_version
  kind           = local.objects[each.key].kind
  namespace      = each.value.namespace
  field_selector = "metadata.name=${local.objects[each.key].name}"
  objects        = sensitive(null)
}

data "kustomization_fit" "held" {
  count = min(length(local.held), 1)

  manifests         = { for id, _ in local.held : id => local.as_written[id] }
  live_objects      = local.held
  live_crds         = values(local.live_crds)
  next_crds         = values(local.next_crds)
  autoscaled        = local.scaled_resources
  webhooks          = local.webhooks
  rewritten         = var.rewritten_by_webhooks
  normalize         = module.shared.build.normalize
  default_namespace = module.shared.build.default_namespace
}

# This warns of them, which a check block cannot do without failing terraform test.
# timestamp() puts the second read off until the apply, so that a saved plan warns too.
data "kustomization_check" "pending" {
  count = min(length(local.pending), 1) * 2 # Unknown? Then replace depends_on on this module with after.

  pending = [for id in local.pending : "${id}${count.index == 0 ? "" : substr(timestamp(), 0, 0)}"]
}

# Never created: it only stops the plan. The stage definitions does not depend
# on it, so that the -target of its steps gets past it.
resource "terraform_data" "unserved_version" {
  count = min(length(local.unserved), 1) # Unknown? Then replace depends_on on this module with after.

  lifecycle {
    precondition {
      condition = length(local.unserved) == 0
      error_message = join("\n  ", flatten([
        "The cluster does not serve the apiVersion of these objects yet:",
        [for id in local.unserved : "${id}: ${local.objects[id].api_version}"],
        "\nIf that is no typo, move them with these steps, since a new apiVersion would delete and recreate them. If their CRD comes from elsewhere, upgrade it in place of the -target.\n",
        [for id in slice(local.unserved, 0, min(length(local.unserved), 1)) : "module=$(terraform state list | grep -F '[\"${id}\"]' | sed -n 's/\\.kubernetes_manifest\\..*//p')"],
        [for id in local.unserved : "terraform state rm \"$module\"'.kubernetes_manifest.${local.objects[id].stage}[\"${id}\"]'"],
        "terraform apply -target=\"$module\".module.after_definitions",
        [for id in local.unserved : "terraform import \"$module\"'.kubernetes_manifest.${local.objects[id].stage}[\"${id}\"]' '${local.wanted[id].import_id}'"],
        "terraform apply",
      ]))
    }
  }
}
