# The provider keeps a hash of each live field that the manifest sets, and plans
# an update when one changes. These are the paths that it leaves out.

locals {
  computed_paths = {
    for id, object in local.included :
    id => concat([for path in object.computed_fields : path if endswith(path, ".caBundle")], module.shared.computed_fields[id])
  }

  # A schema's hashes would be in state twice, and are each larger than the schema.
  schema_paths = {
    for id, _ in local.crds : id => [for i, _ in try(module.shared.review[id].spec.versions, []) : "spec.versions.${i}.schema"]
  }

  # Version 2 of the provider records an update that the server has rejected, and
  # would plan nothing the next time. So the body's hash picks which of these
  # fields, none of which can drift, are compared. After a rejected update the
  # hashes in state are then for other fields, and that plans the update again.
  identity = ["apiVersion", "kind", "metadata.name", "metadata.namespace"]
  marks    = { for id, _ in local.included : id => format("%04b", parseint(substr(sha256(local.bodies[id]), 0, 1), 16)) }

  ignored = {
    for id, paths in local.computed_paths : id => concat(
      [for path in paths : replace(path, "/\\[\"?(.*?)\"?\\]/", ".$1")],
      lookup(local.schema_paths, id, []),
      [for i, path in local.identity : path if substr(local.marks[id], i, 1) == "1"],
    )
  }
}
