# Argo CD runs kustomize edit in its path. An overlay would add to that kustomization, and so give other names and images.
locals {
  app = yamldecode(file("${path.module}/app/kustomization.yaml"))

  # From source.kustomize of the Application. Each takes the place of the file's entry with its name.
  images   = [{ name = "web", newName = "example.com/web", newTag = "2.0" }] # web=example.com/web:2.0
  replicas = [{ name = "web", count = 2 }]
}

data "kustomization_build" "app" {
  path              = "${path.module}/app"
  default_namespace = "default" # destination.namespace

  files = {
    "kustomization.yaml" = yamlencode(merge(local.app, {
      namePrefix = "live-"
      images     = values(merge([for image in concat(try(local.app.images, []), local.images) : { (image.name) = image }]...))
      replicas   = values(merge([for entry in concat(try(local.app.replicas, []), local.replicas) : { (entry.name) = entry }]...))
    }))
  }

  stable_names = false # The live names have a hash. To take it off restarts the pods once.
}

module "app" {
  source        = "../../modules/kubectl"
  kustomization = data.kustomization_build.app
}
