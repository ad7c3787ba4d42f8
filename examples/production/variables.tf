variable "environment" {
  description = "dev or prod. Give each a state of its own."
  type        = string
}

variable "image_tag" {
  type    = string
  default = "1.0"
}

variable "decrypted_secrets" {
  description = "What sops decrypt prints for this environment's file in secrets."
  type        = string
  sensitive   = true
}

variable "timeout" {
  type    = string
  default = "10m"
}
