# Follows a stage, and stops the plan if that creates a guarded object which is there.
# A plan that creates none reads nothing here, and no plan that passes has a resource here.

terraform {
  required_providers {
    kubernetes = {
      source = "hashicorp/kubernetes"
    }
  }
}

variable "created" {
  description = "ID to each guarded object that the stage creates. is_there is null if only the cluster can tell."
  type        = map(object({ message = string, is_there = bool, api_version = string, kind = string, namespace = string, name = string }))
}

data "kubernetes_resources" "live" { # Forbidden? The module needs list on this kind.
  for_each = { for id, object in var.created : id => object if object.is_there == null }

  api_version    = each.value.api_version
  kind           = each.value.kind
  namespace      = each.value.namespace
  field_selector = "metadata.name=${each.value.name}"
  objects        = sensitive(null)
}

resource "terraform_data" "stop" {
  for_each = {
    for id, object in var.created : id => object.message
    if object.is_there == null ? length(nonsensitive(data.kubernetes_resources.live[id].objects)[*]) > 0 : object.is_there
  }

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}

output "passed" {
  description = "An empty text. A data source that has it is read after the stage, but unlike with depends_on, not put off."
  value       = ""
  depends_on  = [terraform_data.stop]
}
