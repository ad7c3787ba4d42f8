# Stands for the module that makes your cluster. Like that module's outputs,
# its output is unknown until it has been applied.
resource "terraform_data" "cluster" {
  input = var.cluster
}

variable "cluster" {
  description = "How to reach a cluster. ca_certificate is in base64."
  type        = object({ host = string, token = string, ca_certificate = string })
  sensitive   = true
}
