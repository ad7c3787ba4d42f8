# Written against the first release. Add to it, but change nothing.

resource "terraform_data" "late" {
  input = "late"
}

data "kustomization_overlay" "app" {
  resources = ["manifests"]
  namespace = "{name}"

  config_map_generator {
    name     = "generated"
    literals = ["mode=safe", "late=__TF__tag__TF__"]
  }

  secret_generator {
    name     = "generated"
    literals = ["password=__TF__password__TF__"]
  }
}

module "app" {
  source          = "./modules/kustomization"
  kustomization   = data.kustomization_overlay.app
  external_crds   = ["foreign.{name}.example.com/Route"]
  computed_fields = { "_/ConfigMap" = ["binaryData"] }
  values          = { tag = terraform_data.late.output, password = sensitive(terraform_data.late.output) }
}

data "kustomization_documents" "verbatim" {
  normalize = false
  content   = "{apiVersion: v1, kind: Secret, metadata: {name: verbatim, namespace: {name}}, stringData: {text: a, number: 5, blank: null}}"
}

# Without custom resources, depends_on and a choice of providers both work.
module "verbatim" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_documents.verbatim
  providers     = { kubernetes = kubernetes.other }
  depends_on    = [module.app]
}

provider "kubernetes" {}

provider "kubernetes" {
  alias = "other"
}
