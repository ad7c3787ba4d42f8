# Flux edits the kustomization.yaml in its path. An overlay would add to it, and so give other names and images.
locals {
  app = yamldecode(file("${path.module}/app/kustomization.yaml"))

  # From the spec of Flux's Kustomization.
  images  = [{ name = "web", newTag = "2.0" }] # Beside a newTag, digest = "" drops the file's digest.
  patches = [{ target = { kind = "Deployment" }, patch = yamlencode([{ op = "add", path = "/spec/replicas", value = 2 }]) }]
}

data "kustomization_build" "app" {
  path = "${path.module}/app"

  files = {
    "kustomization.yaml" = yamlencode(merge(local.app, {
      namespace  = "default" # targetNamespace
      namePrefix = "live-"
      patches    = concat(try(local.app.patches, []), local.patches)
      images = concat(
        [for image in try(local.app.images, []) : merge(image, [for own in local.images : own if own.name == image.name]...)],
        [for own in local.images : own if !contains(try(local.app.images[*].name, []), own.name)],
      )
    }))
  }

  stable_names = false # The live names have a hash. To take it off restarts the pods once.

  kustomize_options {
    load_restrictor = "none"
  }
}

module "app" {
  source        = "../../modules/kubectl"
  kustomization = data.kustomization_build.app
}
