variable "kustomization" {
  description = "A kustomization_build, kustomization_overlay or kustomization_documents data source, whole."
  nullable    = false
  type        = any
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
  description = "group/Kind or IDs. A plan that would delete or replace one of these objects, or its Namespace or CRD, fails. A kind that no object has is fine."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "protect_annotated" {
  description = "An object that is marked for Helm, Flux or Argo CD not to delete it is kept. With true it is protected instead, and with false neither."
  type        = bool
  default     = null
}

variable "keep" {
  description = "group/Kind, IDs or *. Where Terraform would delete one of these objects, it forgets it, and the object lives on with its Namespace and CRD. It takes effect once it is applied."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for entry in var.keep : can(regex(local.keep_entry, entry))])
    error_message = "This is neither *, nor an ID, nor a group/Kind such as _/PersistentVolumeClaim: ${join(", ", [for entry in var.keep : entry if !can(regex(local.keep_entry, entry))])}."
  }
}

variable "recreate" {
  description = "group/Kind or IDs. When a field that Kubernetes cannot change in place changes, the object is deleted and created again. Any other edit is made in place. An object that holds data is replaced or moved only if it is listed here."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "timeout" {
  description = "How long the wait for one object may take. A delete has the limit of alekc/kubectl: 20 minutes, and 10 from its version 2.3."
  type        = string
  default     = "10m"
  nullable    = false
}

variable "field_manager" {
  description = "The name under which server-side apply records these objects' fields. A workload that is autoscaled from the start gets this name with -autoscaled."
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
    condition     = var.only == null ? true : alltrue([for id in var.only : can(var.kustomization.objects[id])])
    error_message = "No object has this ID: ${join(", ", setsubtract(coalesce(var.only, []), keys(var.kustomization.objects)))}. An ID is group/Kind/namespace/name, with _ for an empty part."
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
