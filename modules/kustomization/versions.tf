terraform {
  required_version = ">= 1.9.1"

  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = ">= 2.38.0, < 4.0.0"
    }
    kustomization = {
      source = "terraform.local/local/kustomization"
    }
  }
}
