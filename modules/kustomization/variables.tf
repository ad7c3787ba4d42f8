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
  description = "An object that is marked for Helm, Flux or Argo CD not to delete it is protected, unless this is false."
  type        = bool
  default     = null
}

variable "recreate" {
  description = "group/Kind or IDs. When a field that Kubernetes cannot change in place changes, the object is deleted and created again. Any other edit is made in place. An object that holds data is replaced or moved only if it is listed here."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "timeout" {
  description = "How long one object may take to be created, updated or deleted, its wait included."
  type        = string
  default     = "10m"
  nullable    = false
}

variable "field_manager" {
  description = "The name under which server-side apply records these objects' fields."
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
  description = "group/Kind or an ID to more paths that the cluster may change, added to the provider's. A computed path hides drift."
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

variable "external_crds" {
  description = "group/Kind of each custom resource whose CRD comes from elsewhere in the configuration. Its objects are held back until that CRD exists and has their fields. A kind that no object has is fine."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for kind in var.external_crds : can(regex("^[^/]+\\.[^/]+/[^/]+$", kind))])
    error_message = "No custom resource has this group/Kind: ${join(", ", [for kind in var.external_crds : kind if !can(regex("^[^/]+\\.[^/]+/[^/]+$", kind))])}. Write it like cert-manager.io/Certificate."
  }
}

variable "rewritten_by_webhooks" {
  description = "group/Kind or IDs of the objects that a mutating webhook rewrites, such as apps/Deployment on GKE Autopilot. A change to them by hand then gets a warning, and is not put back. If this is unset or names only built-in objects, the module finds the custom resources among them by listing the cluster's MutatingWebhookConfigurations."
  type        = set(string)
  default     = null
}

variable "values" {
  description = "Strings that may be unknown until apply. Each replaces __TF__<key>__TF__ in the objects."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "after" {
  description = "Anything to wait for, such as another instance's applied. Use it in place of depends_on on the module, which breaks the plan."
  type        = any
  default     = null
}
