# The stages, in the order of application. Their names are in users' state and
# never change. One more comes after workloads; see operated.tf.

module "definitions" {
  source = "./stage"

  objects = local.stages.definitions
}

module "roles" {
  source     = "./stage"
  depends_on = [module.definitions]

  objects = local.stages.roles
}

module "config" {
  source     = "./stage"
  depends_on = [module.roles]

  objects = local.stages.config
}

module "secrets" {
  source     = "./stage"
  depends_on = [module.config]

  objects = local.stages.secrets
}

module "setup" {
  source     = "./stage"
  depends_on = [module.secrets]

  objects = local.stages.setup
}

module "workloads" {
  source     = "./stage"
  depends_on = [module.setup]

  objects = local.stages.workloads
}

module "rest" {
  source     = "./stage"
  depends_on = [module.operated]

  objects = local.stages.rest
}

module "extensions" {
  source     = "./stage"
  depends_on = [module.rest]

  objects = local.stages.extensions
}

module "finish" {
  source     = "./stage"
  depends_on = [module.extensions]

  objects = local.stages.finish
}

resource "terraform_data" "finished" {
  depends_on = [module.finish]
}
