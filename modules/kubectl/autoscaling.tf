# An autoscaled workload is sent without its replica count.
#
# The server resets a count to 1 when its last owner stops sending it, and an
# autoscaler that has never acted owns nothing. So whoever set the count has to
# keep it: the workload goes under a field manager that has never sent one.

locals {
  autoscaled = {
    for id, object in local.included : id => true
    if contains(concat(object.computed_fields, module.shared.computed_fields[id]), "spec.replicas")
  }
  autoscaled_manager = "${substr(var.field_manager, 0, 117)}-autoscaled"

  # The provider takes over all the fields of whoever owns this annotation, the count included.
  autoscaled_metadata = {
    for id, _ in local.autoscaled : id => {
      metadata = merge(local.decoded[id].metadata, {
        annotations = merge(try(local.decoded[id].metadata.annotations, {}), { "kubectl.kubernetes.io/last-applied-configuration" = "" })
      })
    }
  }
}
