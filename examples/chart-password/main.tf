resource "random_password" "registry" {
  length = 24
}

data "kustomization_overlay" "registry" {
  root = path.module

  helm_charts {
    name          = "registry"
    release_name  = "registry"
    values_inline = yamlencode({ user = "robot", password = "__TF__password__TF__" })
  }

  # The chart hashes the password for this key, so it would hash the placeholder.
  patches {
    target {
      kind = "Secret"
      name = "registry"
    }
    patch = yamlencode([{ op = "replace", path = "/data/htpasswd", value = base64encode("robot:__TF__hash__TF__") }])
  }
}

module "registry" {
  source        = "../../modules/kustomization"
  kustomization = data.kustomization_overlay.registry

  values = {
    password = random_password.registry.result
    hash     = random_password.registry.bcrypt_hash
  }
}
