data "kustomization_build" "app" {
  path = "${path.module}/manifests"
}

locals {
  # Read them through a local. To index the data source in each resource makes a plan several times slower.
  manifests       = { for id, json in data.kustomization_build.app.manifests : id => jsondecode(json) }
  computed_fields = { for id, object in data.kustomization_build.app.objects : id => object.computed_fields }

  # kubernetes_manifest would print a Secret's data. kubernetes_secret_v1 prints none.
  secrets = toset([for id in data.kustomization_build.app.ids : id if startswith(id, "_/Secret/")])
  tiers   = [for ids in data.kustomization_build.app.ids_prio : setsubtract(ids, local.secrets)]
}

resource "kubernetes_manifest" "p0" {
  for_each = local.tiers[0]

  manifest        = local.manifests[each.key]
  computed_fields = local.computed_fields[each.key]
}

resource "kubernetes_secret_v1" "secrets" {
  for_each   = local.secrets
  depends_on = [kubernetes_manifest.p0]

  metadata {
    name        = local.manifests[each.key].metadata.name
    namespace   = try(local.manifests[each.key].metadata.namespace, null)
    labels      = try(local.manifests[each.key].metadata.labels, null)
    annotations = try(local.manifests[each.key].metadata.annotations, null)
  }

  type        = try(local.manifests[each.key].type, null)
  immutable   = try(local.manifests[each.key].immutable, null)
  binary_data = try(local.manifests[each.key].data, null)
}

resource "kubernetes_manifest" "p1" {
  for_each   = local.tiers[1]
  depends_on = [kubernetes_manifest.p0]

  manifest        = local.manifests[each.key]
  computed_fields = local.computed_fields[each.key]
}

resource "kubernetes_manifest" "p2" {
  for_each   = local.tiers[2]
  depends_on = [kubernetes_manifest.p1, kubernetes_secret_v1.secrets]

  manifest        = local.manifests[each.key]
  computed_fields = local.computed_fields[each.key]
}
