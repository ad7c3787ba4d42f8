provider "kustomization" {
  kbst_tiers = true
}

data "kustomization_build" "app" {
  path = "${path.module}/manifests"
}

locals {
  # Read them through a local. To index the data source in each resource makes a plan several times slower.
  written         = { for id, json in data.kustomization_build.app.manifests : id => jsondecode(json) }
  computed_fields = { for id, object in data.kustomization_build.app.objects : id => object.computed_fields }

  # A plan prints both manifest and object. To set object to a sensitive null hides it, and changes nothing else.
  secrets   = [for id, _ in local.written : id if startswith(id, "_/Secret/")]
  manifests = merge(local.written, { for id in local.secrets : id => sensitive(local.written[id]) })
  masks     = merge({ for id, _ in local.written : id => null }, { for id in local.secrets : id => sensitive(null) })
}

resource "kubernetes_manifest" "p0" {
  for_each = data.kustomization_build.app.ids_prio[0]

  manifest        = local.manifests[each.key]
  computed_fields = local.computed_fields[each.key]
}

# Secrets are in this tier. The third is written in the same way.
resource "kubernetes_manifest" "p1" {
  for_each   = data.kustomization_build.app.ids_prio[1]
  depends_on = [kubernetes_manifest.p0]

  manifest        = local.manifests[each.key]
  object          = local.masks[each.key]
  computed_fields = local.computed_fields[each.key]
}
