terraform {
  required_providers {
    kubectl = { source = "alekc/kubectl" }
  }
}
