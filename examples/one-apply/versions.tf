terraform {
  required_providers {
    kustomization = { source = "terraform.local/local/kustomization" }
    kubectl       = { source = "alekc/kubectl", version = "< 2.3" } # See cluster.tf for later ones.
  }
}
