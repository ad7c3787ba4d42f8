# Which resource applies each object, and with what.

module "shared" {
  source = "./shared"

  module          = "kustomization"
  handover        = try(var.kustomization.internal, "")
  objects         = try(var.kustomization.objects, {})
  arguments       = try({ for name, value in var.kustomization : name => value if !contains(["ids", "ids_prio", "import_ids", "internal", "manifests", "objects"], name) }, {})
  manifests       = local.json
  fixed_whole     = { for id, object in local.fitted : id => object.manifest if object.replaced_on_edit }
  taking_claims   = local.taking_claims
  predates_origin = local.predates_origin
  applied         = terraform_data.finished.id

  after             = var.after
  exclude           = var.exclude
  values            = var.values
  wait              = var.wait
  wait_for          = var.wait_for
  timeout           = var.timeout
  field_manager     = var.field_manager
  computed_fields   = var.computed_fields
  protect           = var.protect
  protect_annotated = var.protect_annotated
  recreate          = var.recreate
}

locals {
  objects         = module.shared.objects
  predates_origin = try(terraform_data.applied.input == null, false)

  as_built = merge(
    var.kustomization.manifests,
    { for id, object in local.objects : id => object.for_manifest if object.for_manifest != null },
    local.interim_crds,
    { for id, object in local.fitted : id => object.manifest },
  )
  json = merge(local.as_built, { for id, repair in local.repairs : id => repair.manifest })

  members = { for name, ids in module.shared.members : name => { for id, _ in ids : id => true if !can(local.absent[id]) } }
  # All that kubernetes_manifest applies.
  applied = merge([for name, ids in local.members : ids if name != "secrets"]...)

  decoded   = merge({ for id, _ in local.applied : id => jsondecode(local.json[id]) }, module.shared.filled, local.marked)
  written   = merge(local.decoded, local.retyped_manifests, local.revised_jobs)
  counted   = merge(local.written, local.scaled_manifests)
  manifests = merge(local.counted, local.dated_manifests)

  namespace_of = { for id, _ in local.applied : id => try(local.fitted[id].namespace, local.objects[id].namespace) }
  left_to_cluster = {
    for id, _ in local.applied :
    id => concat(try(local.fitted[id].computed_fields, local.objects[id].computed_fields), lookup(local.rewritten_fields, id, []), module.shared.computed_fields[id])
  }
  computed_fields = merge(
    local.left_to_cluster,
    { for id, repair in local.repairs : id => concat(local.left_to_cluster[id], repair.computed) },
    # Without a schema an object has no uid, so its name has to show order.tf that it is being created.
    { for id, object in local.fitted : id => concat(local.left_to_cluster[id], ["metadata.name"]) if object.replaced_on_edit && can(local.applied[id]) },
  )
}

# Every state has this, and one of format 1 to 3 has it without an input. Its id is then the output applied.
resource "terraform_data" "applied" {
  input = "origin"

  lifecycle {
    ignore_changes = [input]
  }
}
