terraform {
  required_providers {
    kustomization = { source = "terraform.local/local/kustomization" }
    kubernetes    = { source = "hashicorp/kubernetes" }
  }
}
