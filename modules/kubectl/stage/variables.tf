variable "objects" {
  description = "ID to what it takes to apply the object. See ../objects.tf."
  type = map(object({
    api_version        = string
    group_kind         = string
    is_crd             = bool
    name               = string
    namespace          = string
    fallback_namespace = string
    body               = string
    count_patch        = string
    server_side        = bool
    field_manager      = string
    force_conflicts    = bool
    hidden             = list(string)
    ignored            = list(string)

    replaceable      = bool
    may_replace      = bool
    signal           = string
    is_outdated      = bool
    kept             = bool
    awaits_delete    = bool
    witnessed        = bool
    guard            = object({ message = string, is_there = bool, is_changed = bool })
    precaution_since = string

    awaited    = bool
    rollout    = bool
    patterns   = list(string) # See ../rollouts.tf.
    conditions = list(string)
    timeout    = string
  }))
}
