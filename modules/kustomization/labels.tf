# Labels and annotations are computed fields, since controllers add their own.
# kubernetes_manifest then plans nothing when one of ours is changed or removed.

locals {
  resources = {
    definitions = kubernetes_manifest.definitions
    config      = kubernetes_manifest.config
    setup       = kubernetes_manifest.setup
    workloads   = kubernetes_manifest.workloads
    rest        = kubernetes_manifest.rest
    extensions  = kubernetes_manifest.extensions
    finish      = kubernetes_manifest.finish
  }

  lost_labels = provider::kustomization::flatten_known(nonsensitive(sensitive(concat([
    for instances in local.resources : [
      for id, instance in instances : flatten([
        for path, maps in {
          "metadata.labels"                    = try([instance.manifest.metadata.labels, instance.object.metadata.labels], [null, null])
          "metadata.annotations"               = try([instance.manifest.metadata.annotations, instance.object.metadata.annotations], [null, null])
          "spec.template.metadata.annotations" = try([instance.manifest.spec.template.metadata.annotations, instance.object.spec.template.metadata.annotations], [null, null])
          } : [
          for key, value in coalesce(maps[0], {}) : "${id}: ${path}[\"${key}\"]"
          if try(tostring(maps[1][key]) != tostring(value), true) && !contains(try(module.shared.computed_fields[id], []), path)
        ]
      ])
    ]
  ]...))))
}

check "labels" {
  assert {
    condition     = length(local.lost_labels) == 0
    error_message = "These were changed or removed in the cluster, and kubernetes_manifest does not put them back:\n  ${join("\n  ", local.lost_labels)}\n\nSet them again with kubectl label, annotate or patch. If a controller owns one, remove it from the manifest, or name its map in computed_fields."
  }
}
