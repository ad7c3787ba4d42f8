# Stands for the module that makes your cluster. Like that module's outputs,
# its output is unknown until it has been applied.
resource "terraform_data" "cluster" {
  input = var.cluster
}

# From alekc/kubectl 2.4 on, unknown credentials also need lazy_load = true. 2.3 refuses them.
provider "kubectl" {
  load_config_file       = false
  host                   = terraform_data.cluster.output.host
  token                  = terraform_data.cluster.output.token
  cluster_ca_certificate = base64decode(terraform_data.cluster.output.ca_certificate)
}

variable "cluster" {
  description = "How to reach a cluster. ca_certificate is in base64."
  type        = object({ host = string, token = string, ca_certificate = string })
  sensitive   = true
}
