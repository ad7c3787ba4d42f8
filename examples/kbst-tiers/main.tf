provider "kustomization" {
  kbst_tiers = true
}

data "kustomization_build" "app" {
  path = "${path.module}/manifests"
}

resource "kubernetes_manifest" "p0" {
  for_each = data.kustomization_build.app.ids_prio[0]

  manifest        = jsondecode(data.kustomization_build.app.manifests[each.key])
  computed_fields = data.kustomization_build.app.objects[each.key].computed_fields
}

# The third tier is written in the same way.
resource "kubernetes_manifest" "p1" {
  for_each   = data.kustomization_build.app.ids_prio[1]
  depends_on = [kubernetes_manifest.p0]

  manifest        = jsondecode(data.kustomization_build.app.manifests[each.key])
  computed_fields = data.kustomization_build.app.objects[each.key].computed_fields
}
