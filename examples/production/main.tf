locals {
  namespace    = "store-${var.environment}"
  replicas     = { dev = 1, prod = 3 }[var.environment]
  secrets_file = "secrets/${var.environment}.env"
}

data "kustomization_overlay" "store" {
  root      = path.module
  resources = ["base"]
  namespace = local.namespace

  images {
    name    = "example.com/store"
    new_tag = var.image_tag
  }

  replicas {
    name  = "store"
    count = local.replicas
  }

  # The operator and its CRD, from charts/backups.
  helm_charts {
    name         = "backups"
    release_name = "backups"
  }

  secret_generator {
    name = "store"
    envs = [local.secrets_file]
  }

  # The decrypted text stands in front of the encrypted file, in memory only.
  files = { (local.secrets_file) = var.decrypted_secrets }
}

module "store" {
  source        = "../../modules/kustomization"
  kustomization = data.kustomization_overlay.store

  protect = ["_/PersistentVolumeClaim", "_/Namespace", "apiextensions.k8s.io/CustomResourceDefinition"]
  wait    = true
  timeout = var.timeout
}

output "pending" {
  value = module.store.pending
}
