# These lie between the stages. Each has an instance only to stop the plan, for an object
# that its stage would create although it is there: a uid is unknown only then. See guard.tf.
#
# They also keep Terraform from joining each instance of a stage to each one of the stage before.

resource "terraform_data" "after_definitions" {
  for_each = { for id, stop in local.at_risk : id => stop if can(length([tonumber("x${try(kubernetes_manifest.definitions[id].object.metadata.uid, kubernetes_manifest.definitions[id].object.metadata.name)}")])) }

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}

resource "terraform_data" "after_config" {
  for_each = { for id, stop in local.at_risk : id => stop if can(length([tonumber("x${try(kubernetes_manifest.config[id].object.metadata.uid, kubernetes_manifest.config[id].object.metadata.name)}")])) }

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}

resource "terraform_data" "after_secrets" {
  for_each = { for id, stop in local.at_risk : id => stop if can(length([tonumber("x${kubernetes_secret_v1.secrets[id].id}")])) }

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}

resource "terraform_data" "after_setup" {
  for_each = { for id, stop in local.at_risk : id => stop if can(length([tonumber("x${try(kubernetes_manifest.setup[id].object.metadata.uid, kubernetes_manifest.setup[id].object.metadata.name)}")])) }

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}

resource "terraform_data" "after_workloads" {
  for_each = { for id, stop in local.at_risk : id => stop if can(length([tonumber("x${try(kubernetes_manifest.workloads[id].object.metadata.uid, kubernetes_manifest.workloads[id].object.metadata.name)}")])) }

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}

resource "terraform_data" "after_rest" {
  for_each = { for id, stop in local.at_risk : id => stop if can(length([tonumber("x${try(kubernetes_manifest.rest[id].object.metadata.uid, kubernetes_manifest.rest[id].object.metadata.name)}")])) }

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}

resource "terraform_data" "after_extensions" {
  for_each = { for id, stop in local.at_risk : id => stop if can(length([tonumber("x${try(kubernetes_manifest.extensions[id].object.metadata.uid, kubernetes_manifest.extensions[id].object.metadata.name)}")])) }

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}

resource "terraform_data" "after_finish" {
  for_each = { for id, stop in local.at_risk : id => stop if can(length([tonumber("x${try(kubernetes_manifest.finish[id].object.metadata.uid, kubernetes_manifest.finish[id].object.metadata.name)}")])) }

  lifecycle {
    precondition {
      condition     = each.value == ""
      error_message = each.value
    }
  }
}

resource "terraform_data" "finished" {
  depends_on = [terraform_data.after_finish]

  input = plantimestamp()

  lifecycle {
    ignore_changes = [input]
  }
}
