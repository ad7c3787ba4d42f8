data "kustomization_build" "app" {
  path = "${path.module}/manifests"

  stable_names = false # The live Secret's name has a hash.
}

module "app" {
  source        = "../../modules/kustomization"
  kustomization = data.kustomization_build.app
}
