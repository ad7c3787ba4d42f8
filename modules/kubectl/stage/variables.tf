variable "objects" {
  description = "ID to what it takes to apply the object. See ../objects.tf."
  type = map(object({
    api_version        = string
    group_kind         = string
    name               = string
    namespace          = string
    fallback_namespace = string
    body               = string
    server_side        = bool
    field_manager      = string
    permanent          = bool
    fixed_content      = string
    hidden             = list(string)
    ignored            = list(string)
    rollout            = bool
    conditions         = list(string)
  }))
}

variable "force_conflicts" {
  type = bool
}

variable "timeout" {
  type = string
}
