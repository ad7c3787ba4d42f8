variable "password" {
  description = "The password that is live, from the release's Secret."
  type        = string
  sensitive   = true
  default     = "not-a-real-password"
}

data "kustomization_overlay" "app" {
  root = path.module

  helm_charts {
    name          = "cache" # In charts, beside this file. Set repo and version to pull one.
    release_name  = "cache"
    namespace     = "default"
    include_crds  = true
    kube_version  = "1.34.0"
    api_versions  = ["monitoring.coreos.com/v1"]
    values_inline = yamlencode({ password = var.password, memory = "64mb" })
  }
}

module "app" {
  source        = "../../modules/kubectl"
  kustomization = data.kustomization_overlay.app
}
