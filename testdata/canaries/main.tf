# A different canary in each argument that can hold text. Those that make up an ID, such as
# namespace, are left out: Terraform prints every address.

locals {
  round = "first"
  canary = {
    for key in [
      "annotation", "api", "chartfile", "chartpw", "charttoken", "cmfile", "cmkey", "cmlabel", "cmliteral", "cmnote", "content", "copied", "docvar", "env",
      "generator", "genlabel", "gennote", "glob", "image", "json", "label", "manifest", "merge", "metadata", "oldlabel", "oldtag", "order", "origin",
      "patch", "patchfile", "salt", "secret", "secretfile", "secretlabel", "secretvar", "source", "substitute", "suffix", "tag", "transformer", "type", "value", "variable",
    ] : key => sensitive("canary-${key}-${contains(["oldlabel", "origin", "type", "api"], key) ? "fixed" : local.round}")
  }
  patch = { for key in ["merge", "patch", "patchfile"] : key => yamlencode({ apiVersion = "v1", kind = "ConfigMap", metadata = { name = key }, data = { a = local.canary[key] } }) }
}

data "kustomization_overlay" "app" {
  namespace        = "{name}"
  resources        = ["base", "${local.canary.origin}.yaml", "memory.yaml"]
  build_metadata   = ["originAnnotations"]
  config_hash_salt = local.canary.salt
  substitute       = { VARIABLE = local.canary.substitute }
  template_vars    = { open = "as-it-is", nested = { variable = local.canary.variable, secret = local.canary.secretvar } }

  files = {
    "${nonsensitive(local.canary.origin)}.yaml" = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: origin}}"
    "memory.yaml"                               = yamlencode({ apiVersion = "v1", kind = "ConfigMap", metadata = { name = "manifest" }, data = { a = local.canary.manifest } })
    "patch.yaml"                                = local.patch.patchfile
    "settings.env"                              = "A=${local.canary.env}\n"
    "settings.conf"                             = "[main]\ntoken: ${local.canary.cmfile}\n"
    "key.pem"                                   = local.canary.secretfile
    "values.yaml"                               = yamlencode({ other = local.canary.chartfile, password = local.canary.chartfile })
  }

  metadata {
    annotations = { a = local.canary.metadata }
  }
  sort_options {
    order = "legacy"
    legacy_sort_options {
      order_first = [local.canary.order]
    }
  }

  common_annotations = { "example.com/note" = local.canary.annotation }
  common_labels      = { old = local.canary.oldlabel }
  labels {
    pairs = { new = local.canary.label }
  }
  images {
    name     = "worker"
    new_name = local.canary.image
    new_tag  = local.canary.tag
  }
  images {
    name       = "cron"
    tag_suffix = local.canary.suffix
  }
  image_tags {
    name    = "job"
    new_tag = local.canary.oldtag
  }

  patches {
    patch = local.patch.patch
  }
  patches {
    path = "patch.yaml"
  }
  patches_strategic_merge = [local.patch.merge]
  patches_json6902 {
    patch = jsonencode([{ op = "add", path = "/data/a", value = local.canary.json }])
    target {
      kind = "ConfigMap"
      name = "json"
    }
  }
  replacements {
    source_value = local.canary.source
    target {
      field_paths = ["data.a"]
      select {
        name = "source"
      }
    }
  }
  replacements {
    source {
      kind       = "Secret"
      name       = "login"
      field_path = "data.copied"
    }
    target {
      field_paths = ["data.a"]
      select {
        name = "copy"
      }
    }
  }
  generators = [yamlencode({ apiVersion = "builtin", kind = "ConfigMapGenerator", metadata = { name = "generator" }, literals = ["a=${local.canary.generator}"] })]
  transformers = [yamlencode({
    apiVersion = "builtin", kind = "PatchTransformer", metadata = { name = "transformer" }, target = { name = "transformer" }
    patch      = jsonencode([{ op = "add", path = "/data/a", value = local.canary.transformer }])
  })]

  config_map_generator {
    name     = "literal"
    literals = ["a=${local.canary.cmliteral}"]
    options {
      labels      = { a = local.canary.cmlabel }
      annotations = { a = local.canary.cmnote }
    }
  }
  config_map_generator {
    name = "env"
    envs = ["settings.env"]
  }
  config_map_generator {
    name  = "file"
    files = ["settings.conf"]
  }
  config_map_generator {
    name  = "key"
    files = ["${local.canary.cmkey}=base/kustomization.yaml"]
  }
  secret_generator {
    name     = "login"
    type     = "example.com/${local.canary.type}"
    literals = ["password=${local.canary.secret}", "copied=${local.canary.copied}", "user=web"]
    files    = ["key.pem"]
    options {
      labels = { a = local.canary.secretlabel }
    }
  }
  generator_options {
    labels      = { all = local.canary.genlabel }
    annotations = { all = local.canary.gennote }
  }

  helm_charts {
    name          = "mailer"
    release_name  = "inline"
    api_versions  = ["${local.canary.api}/v1"]
    values_inline = yamlencode({ password = local.canary.chartpw, other = local.canary.charttoken })
  }
  helm_charts {
    name         = "mailer"
    release_name = "file"
    values_file  = "values.yaml"
  }
}

module "app" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_overlay.app
  values        = { hidden = local.canary.value, open = "${local.round}-open-value" }
}

data "kustomization_documents" "more" {
  default_namespace = "{name}"
  exclude           = [local.canary.glob]
  vars              = { a = local.canary.docvar }
  content           = "{apiVersion: v1, kind: ConfigMap, metadata: {name: content, labels: {a: ${local.canary.content}}}, data: {a: '$${a}'}}"
}

module "more" {
  source        = "./modules/kustomization"
  kustomization = data.kustomization_documents.more
}

output "review" {
  value = merge(module.app.review, module.more.review)
}
