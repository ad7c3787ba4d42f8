variable "kustomization" {
  description = "A kustomization_build, kustomization_overlay or kustomization_documents data source, whole."
  nullable    = false
  type = object({
    default_namespace = optional(string)

    manifests          = map(string)
    manifest_overrides = map(string)
    kubectl_overrides  = map(string)
    reviews            = map(string)
    objects = map(object({
      api_version     = string
      kind            = string
      group_kind      = string
      namespace       = string
      name            = string
      stage           = string
      computed_fields = list(string)
      rollout         = bool
      condition       = string
      job_spec        = string
      keep            = bool
      repeated_key    = bool
      built_in        = bool
      crd             = string
      placeholders    = list(string)
    }))
  })
}

variable "wait" {
  description = "Wait for each workload's rollout before the later stages start."
  type        = bool
  default     = false
  nullable    = false
}

variable "wait_for" {
  description = "group/Kind or an ID to a condition that must be True before the later stages start, such as Ready or Complete."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "protect" {
  description = "group/Kind or IDs. A plan that would delete or replace one of these objects fails. A kind that no object has is fine."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "protect_annotated" {
  description = "Also protect each object whose annotations tell Helm, Flux or Argo CD never to delete it."
  type        = bool
  default     = false
  nullable    = false
}

variable "timeout" {
  description = "How long the wait for one object may take. A delete has the limit of alekc/kubectl, 20 minutes."
  type        = string
  default     = "10m"
  nullable    = false
}

variable "field_manager" {
  description = "The name under which server-side apply records these objects' fields. An autoscaled workload's ends in -autoscaled."
  type        = string
  default     = "Terraform"
  nullable    = false
}

variable "force_conflicts" {
  description = "Take back a field that another manager has changed, as kubectl apply does. If false, such a field fails the apply."
  type        = bool
  default     = true
  nullable    = false
}

variable "computed_fields" {
  description = "group/Kind or an ID to paths that the cluster may change without that being drift. With spec.replicas, the count is left to an autoscaler."
  type        = map(list(string))
  default     = {}
  nullable    = false
}

variable "exclude" {
  description = "IDs left for another resource to apply. Adding the ID of an applied object deletes it."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "only" {
  description = "If set, the only IDs to apply. Give it what another instance has in exclude. Removing the ID of an applied object deletes it."
  type        = set(string)
  default     = null

  validation {
    condition     = var.only == null ? true : alltrue([for id in var.only : can(local.objects[id])])
    error_message = "No object has this ID: ${join(", ", setsubtract(coalesce(var.only, []), keys(local.objects)))}. An ID is group/Kind/namespace/name, with _ for an empty part."
  }
}

variable "values" {
  description = "Strings that may be unknown until apply. Each replaces __TF__<key>__TF__ in the objects."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "after" {
  description = "Anything to wait for, such as another instance's applied."
  type        = any
  default     = null
}
