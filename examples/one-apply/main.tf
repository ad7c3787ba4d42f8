data "kustomization_build" "extra" {
  path = "${path.module}/extra-manifests"

  # These must be known at plan time. For one that is not, pass a placeholder.
  template_vars = {
    namespace  = "alerts"
    thresholds = { disk = "80%", memory = "95%" }
    api_server = "__TF__api_server__TF__"
  }

  ignore_manifest_warnings = ["*"]
}

module "extra" {
  source        = "../../modules/kubectl"
  kustomization = data.kustomization_build.extra

  values = { api_server = terraform_data.cluster.output.host }
}
