# What modules/kustomization and modules/kubectl both do. It lies here so that a
# copy of modules/kustomization is whole. The inputs are described there.

variable "module" {
  description = "kustomization or kubectl."
  type        = string
}

variable "handover" {
  description = "The data source's internal."
  type        = string
  sensitive   = true # Or the error below would quote it.

  validation {
    condition     = startswith(var.handover, "{\"format\":4,")
    error_message = "This module and the provider are not of one release, or kustomization is not one of the provider's data sources, whole. Take the modules and the provider from the same release, and run terraform init -upgrade."
  }
}

variable "objects" {
  description = "The data source's objects. To convert them to a type would take quadratic time."
  type        = any
}

variable "arguments" {
  description = "The data source's arguments, with their marks."
  type        = any
}

variable "manifests" {
  description = "ID to the JSON to send, with placeholders."
  type        = map(string)
}

variable "patches" {
  description = "ID to more JSON that gets the same values."
  type        = map(string)
  default     = {}
}

variable "kept" {
  description = "A map whose keys are the objects that the module forgets instead of deleting."
  type        = map(bool)
  default     = {}
}

variable "fixed_whole" {
  description = "ID to the JSON of each object that any edit replaces."
  type        = map(string)
  default     = {}
}

variable "taking_claims" {
  description = "The StatefulSets that would take their claims with them, as the cluster has them."
  type        = list(string)
  default     = []
}

variable "stops" {
  description = "The module's own reasons to stop the plan."
  type        = list(string)
  default     = []
}

variable "predates_origin" {
  description = "Whether the instance was first applied by a release that recorded no origin."
  type        = bool
}

variable "after" {
  type = any
}

variable "applied" {
  description = "Known once everything is applied."
  type        = string
}

variable "exclude" {
  type = set(string)

  validation {
    condition     = alltrue([for id in var.exclude : can(var.objects[id])])
    error_message = "exclude: No object has this ID: ${join(", ", setsubtract(var.exclude, keys(var.objects)))}. An ID is group/Kind/namespace/name, with _ for an empty part."
  }
}

variable "values" {
  type = map(string)

  validation {
    condition     = length(setsubtract(keys(local.value_users), keys(var.values))) == 0
    error_message = "A placeholder has no value: ${join("; ", [for key in setsubtract(keys(local.value_users), nonsensitive(keys(var.values))) : "__TF__${key}__TF__ in ${join(", ", local.value_users[key])}"])}. Add its key to values."
  }

  validation {
    condition     = alltrue([for value in values(var.values) : value != null])
    error_message = "A value is null. Use \"\" for an empty one."
  }
}

variable "wait" {
  type = bool
}

variable "wait_for" {
  type = map(string)

  validation {
    condition     = length(setsubtract(keys(var.wait_for), local.selectors)) == 0
    error_message = "wait_for: No object has this ID or group/Kind (Secrets have no conditions): ${join(", ", setsubtract(keys(var.wait_for), local.selectors))}."
  }

  validation {
    condition     = alltrue([for condition in values(var.wait_for) : can(regex("^[^\\s=]+$", condition))])
    error_message = "wait_for takes the type of a condition that must be True, such as Ready or Complete."
  }
}

variable "timeout" {
  type = string

  validation {
    condition     = can(regex("^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$", var.timeout)) && can(regex("[1-9]", var.timeout))
    error_message = "timeout must be a positive duration, such as 90s or 10m."
  }
}

variable "field_manager" {
  type = string

  validation {
    condition     = length(var.field_manager) > 0 && length(var.field_manager) <= 128
    error_message = "field_manager must have 1 to 128 characters."
  }
}

variable "computed_fields" {
  type = map(list(string))

  validation {
    condition     = length(setsubtract(keys(var.computed_fields), local.selectors)) == 0
    error_message = "computed_fields: No object has this ID or group/Kind (Secrets have no computed fields): ${join(", ", setsubtract(keys(var.computed_fields), local.selectors))}."
  }
}

variable "protect" {
  type = set(string)

  validation {
    condition     = alltrue([for entry in var.protect : can(var.objects[entry]) || can(regex("^${local.group_kind}$", entry))])
    error_message = "protect: This is neither the ID of an object in the build, nor a group/Kind such as _/PersistentVolumeClaim or apps/StatefulSet: ${join(", ", [for entry in var.protect : entry if !can(var.objects[entry]) && !can(regex("^${local.group_kind}$", entry))])}. If the object has left the build, applying would delete it."
  }
}

variable "protect_annotated" {
  type = bool
}

variable "recreate" {
  type = set(string)

  validation {
    condition     = alltrue([for entry in var.recreate : can(var.objects[entry]) || can(regex("^${local.group_kind}$", entry))])
    error_message = "recreate: This is neither the ID of an object in the build, nor a group/Kind such as _/Service or apps/StatefulSet: ${join(", ", [for entry in var.recreate : entry if !can(var.objects[entry]) && !can(regex("^${local.group_kind}$", entry))])}."
  }
}
