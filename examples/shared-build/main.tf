data "kustomization_build" "ci" {
  path = "${path.module}/manifests"

  ignore_manifest_warnings = local.awkward
}

locals {
  awkward = ["_/ServiceAccount/ci/default"]
}

module "ci" {
  source        = "../../modules/kustomization"
  kustomization = data.kustomization_build.ci
  exclude       = local.awkward
}

module "ci_awkward" {
  source        = "../../modules/kubectl"
  kustomization = data.kustomization_build.ci
  only          = local.awkward
  after         = module.ci.applied
}
