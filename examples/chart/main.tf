data "kustomization_overlay" "mailer" {
  root      = path.module
  resources = ["namespace.yaml"]
  namespace = "mailer"

  helm_charts {
    name          = "mailer" # In charts, beside this file. Set repo to pull one.
    release_name  = "mailer"
    values_inline = yamlencode({ replicas = 2 })
  }

  config_map_generator {
    name     = "mailer"
    literals = ["SENDER=shop@example.com"]
  }
}

module "mailer" {
  source        = "../../modules/kustomization"
  kustomization = data.kustomization_overlay.mailer
}
