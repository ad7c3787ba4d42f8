resource "random_password" "database" {
  length = 24
}

# Stands for anything that another resource computes, such as an image's digest.
resource "terraform_data" "release" {
  input = "1.0"
}

data "kustomization_overlay" "ledger" {
  resources = ["${path.module}/manifests"]
  namespace = "ledger"

  images {
    name    = "example.com/ledger"
    new_tag = "__TF__tag__TF__"
  }

  secret_generator {
    name     = "database"
    literals = ["PASSWORD=__TF__password__TF__"]
  }
}

module "ledger" {
  source        = "../../modules/kustomization"
  kustomization = data.kustomization_overlay.ledger

  values = {
    tag      = terraform_data.release.output
    password = random_password.database.result
  }
}
