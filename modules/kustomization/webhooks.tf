# A mutating webhook may rewrite any field. kubernetes_manifest calls that inconsistent and
# taints the object, unless the field is computed. kustomization_fit sees to custom resources.

locals {
  named_rewritten = {
    for id, _ in module.shared.resource_of : id => local.objects[id].built_in
    if var.rewritten_by_webhooks == null ? false : contains(var.rewritten_by_webhooks, id) || contains(var.rewritten_by_webhooks, local.objects[id].group_kind)
  }
  rewritten_fields = {
    for id, object in { for id, built_in in local.named_rewritten : id => jsondecode(var.kustomization.manifests[id]) if built_in } : id => concat(
      [for name in keys(object) : name if !contains(["apiVersion", "kind", "metadata", "spec"], name)],
      [for name in try(keys(object.spec), []) : "spec.${name}" if name != "replicas"],
    )
  }

  # To name only built-in objects says nothing of the custom resources.
  finds_webhooks  = var.rewritten_by_webhooks == null || length(local.named_rewritten) > 0 && alltrue(values(local.named_rewritten))
  webhook_lookups = local.finds_webhooks ? min(length(local.as_written), 1) : 0
  webhooks = concat(
    [for id, _ in module.shared.resource_of : var.kustomization.manifests[id] if local.finds_webhooks && local.objects[id].group_kind == "admissionregistration.k8s.io/MutatingWebhookConfiguration"],
    flatten([for i in range(local.webhook_lookups) : [
      for configuration in nonsensitive(data.kubernetes_resources.webhooks[i].objects)[*] : jsonencode({ webhooks = [for webhook in configuration.webhooks[*] : { rules = webhook.rules }] })
    ]]),
  )

  # Terraform's own error quotes no line that could give the way out. So a plan that follows a failed install does.
  is_retry = module.shared.is_import_command ? false : try(terraform_data.finished.input == plantimestamp(), false) && !module.shared.is_new
  retried  = { for id, _ in local.members.workloads : id => true if local.is_retry && local.objects[id].built_in && !can(local.named_rewritten[id]) }
}

data "kubernetes_resources" "webhooks" { # Forbidden? Then grant list, or set rewritten_by_webhooks on this module.
  count = local.webhook_lookups

  api_version = "admissionregistration.k8s.io/v1"
  kind        = "MutatingWebhookConfiguration"
  objects     = sensitive(null)
}

data "kubernetes_resources" "retried" { # Forbidden? The module needs list on this kind.
  for_each = local.retried

  api_version    = local.objects[each.key].api_version
  kind           = local.objects[each.key].kind
  namespace      = local.namespace_of[each.key]
  field_selector = "metadata.name=${local.objects[each.key].name}"
  objects        = sensitive(null)
}

data "kustomization_check" "retried" {
  count = min(length(local.retried), 1)

  retried = sensitive({
    for id, _ in local.retried : id => {
      manifest = local.as_built[id]
      live     = [for object in nonsensitive(data.kubernetes_resources.retried[id].objects)[*] : jsonencode(object)]
      computed = local.left_to_cluster[id]
    }
  })
}
