terraform {
  required_providers {
    kustomization = { source = "terraform.local/local/kustomization" }
    kubectl       = { source = "alekc/kubectl" }
  }
}
