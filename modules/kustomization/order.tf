# What lies between the stages. A uid is unknown only in the plan that creates its object.
#
# These also keep Terraform from joining each instance of a stage to each one of the stage before.

module "after_definitions" {
  source  = "./barrier"
  created = { for id, object in local.guards : id => object if can(length([tonumber("x${try(kubernetes_manifest.definitions[id].object.metadata.uid, kubernetes_manifest.definitions[id].object.metadata.name)}")])) }
}

module "after_config" {
  source  = "./barrier"
  created = { for id, object in local.guards : id => object if can(length([tonumber("x${try(kubernetes_manifest.config[id].object.metadata.uid, kubernetes_manifest.config[id].object.metadata.name)}")])) }
}

module "after_secrets" {
  source  = "./barrier"
  created = { for id, object in local.guards : id => object if can(length([tonumber("x${kubernetes_secret_v1.secrets[id].id}")])) }
}

module "after_setup" {
  source  = "./barrier"
  created = { for id, object in local.guards : id => object if can(length([tonumber("x${try(kubernetes_manifest.setup[id].object.metadata.uid, kubernetes_manifest.setup[id].object.metadata.name)}")])) }
}

module "after_workloads" {
  source  = "./barrier"
  created = { for id, object in local.guards : id => object if can(length([tonumber("x${try(kubernetes_manifest.workloads[id].object.metadata.uid, kubernetes_manifest.workloads[id].object.metadata.name)}")])) }
}

module "after_rest" {
  source  = "./barrier"
  created = { for id, object in local.guards : id => object if can(length([tonumber("x${try(kubernetes_manifest.rest[id].object.metadata.uid, kubernetes_manifest.rest[id].object.metadata.name)}")])) }
}

module "after_extensions" {
  source  = "./barrier"
  created = { for id, object in local.guards : id => object if can(length([tonumber("x${try(kubernetes_manifest.extensions[id].object.metadata.uid, kubernetes_manifest.extensions[id].object.metadata.name)}")])) }
}

module "after_finish" {
  source  = "./barrier"
  created = { for id, object in local.guards : id => object if can(length([tonumber("x${try(kubernetes_manifest.finish[id].object.metadata.uid, kubernetes_manifest.finish[id].object.metadata.name)}")])) }
}

resource "terraform_data" "finished" {
  depends_on = [module.after_finish]

  input = plantimestamp()

  lifecycle {
    ignore_changes = [input]
  }
}
