data "kustomization_build" "app" {
  path = "${path.module}/manifests"
}

# The instance of modules/kustomization that was here. Its objects stay.
removed {
  from = module.app

  lifecycle {
    destroy = false
  }
}

module "app_kubectl" {
  source        = "../../modules/kubectl"
  kustomization = data.kustomization_build.app
}
