variable "objects" {
  description = "ID to what it takes to apply the object. See ../objects.tf."
  type = map(object({
    kind          = string
    body          = string
    namespace     = string
    server_side   = bool
    field_manager = string
    permanent     = bool
    fixed_content = string
    hidden        = list(string)
    ignored       = list(string)
    rollout       = bool
    conditions    = list(string)
  }))
}

variable "force_conflicts" {
  type = bool
}

variable "timeout" {
  type = string
}
