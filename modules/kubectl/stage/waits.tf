# A wait is a resource of its own, which only annotates its object and never
# deletes it. One that fails is tainted in place of the object, so the next apply
# sends the fix, if there is one, and waits again.
#
# The annotation has to change the object: with an old etcd, the API server
# starts no watch unless the newest write is to that kind. The blank
# last-applied-configuration keeps the provider from taking over the fields of a
# client-side kubectl apply, which it would then drop.

locals {
  stubs = {
    for id, object in var.objects : id => {
      apiVersion = object.api_version
      kind       = split("/", object.group_kind)[1]
      metadata   = { name = object.name, namespace = object.namespace }
    } if object.awaited || object.count_patch != null
  }
}

# A CRD stays Established, so it is waited for only once.
resource "kubectl_manifest" "established" {
  for_each   = local.members.established
  depends_on = [kubectl_manifest.object]

  yaml_body = jsonencode(merge(local.stubs[each.key], {
    metadata = { name = var.objects[each.key].name, annotations = { "kubectl.kubernetes.io/last-applied-configuration" = "" } }
  }))

  server_side_apply = true
  field_manager     = "terraform-provider-kustomization-wait"
  force_conflicts   = true
  apply_only        = true

  wait_for {
    dynamic "condition" {
      for_each = var.objects[each.key].conditions
      content {
        type   = condition.value
        status = "True"
      }
    }
  }

  timeouts {
    create = var.objects[each.key].timeout
  }

  lifecycle {
    ignore_changes = [timeouts]
  }
}

resource "kubectl_manifest" "wait" {
  for_each   = local.members.wait
  depends_on = [kubectl_manifest.object, kubectl_manifest.replicas]

  # A client-side apply would remove whatever it does not send.
  yaml_body = !var.objects[each.key].server_side ? var.objects[each.key].body : jsonencode(merge(local.stubs[each.key], {
    metadata = merge(local.stubs[each.key].metadata, {
      annotations = { "kubectl.kubernetes.io/last-applied-configuration" = "", "terraform-provider-kustomization/awaited" = timestamp() }
    })
  }))
  override_namespace = var.objects[each.key].fallback_namespace
  sensitive_fields   = ["metadata", "spec"]
  ignore_fields      = ["metadata", "spec"]

  server_side_apply = var.objects[each.key].server_side
  field_manager     = "terraform-provider-kustomization-wait"
  force_conflicts   = var.objects[each.key].server_side
  apply_only        = true

  # The provider's own rollout wait works from version 2.3, which also added this timeout. Older ones get the patterns.
  wait_for_rollout = var.objects[each.key].rollout && can(kubectl_manifest.object[each.key].timeouts.update)

  dynamic "wait_for" {
    for_each = [
      for patterns in [can(kubectl_manifest.object[each.key].timeouts.update) ? [] : var.objects[each.key].patterns] : patterns
      if length(patterns) + length(var.objects[each.key].conditions) > 0
    ]
    content {
      dynamic "condition" {
        for_each = var.objects[each.key].conditions
        content {
          type   = condition.value
          status = "True"
        }
      }

      dynamic "field" {
        for_each = wait_for.value
        content {
          key        = "[0]"                  # An index into a map yields the map: the whole object.
          value      = sensitive(field.value) # Only to keep the plan short.
          value_type = "regex"
        }
      }
    }
  }

  timeouts {
    create = var.objects[each.key].timeout
  }

  lifecycle {
    ignore_changes       = [yaml_body, timeouts]
    replace_triggered_by = [terraform_data.awaited_body[each.key], kubectl_manifest.object[each.key].yaml_incluster]
  }
}

# The wait runs again when the manifest changes, and when the object is created or repaired.
resource "terraform_data" "awaited_body" {
  for_each = local.members.wait

  triggers_replace = sensitive(sha256(var.objects[each.key].body))
}
