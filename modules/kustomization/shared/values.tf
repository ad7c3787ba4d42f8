# Fills var.values into the objects that have placeholders.
#
# kubernetes_manifest cannot plan a manifest that is wholly unknown, so each
# top-level field, metadata field, label and annotation is filled on its own.

locals {
  # The provider defines these, in internal/manifest, normalize and stablenames.
  placeholder   = "__TF__([A-Za-z0-9_.:/-]+?)__TF__"
  spec_hash     = "terraform-provider-kustomization/spec-hash"
  hash_of_value = "/^hash-[a-z0-9]{10}:/"

  keys_of     = { for id, object in local.included : id => object.placeholders if length(object.placeholders) + length(object.revision_keys) > 0 }
  value_users = transpose({ for id, keys in local.keys_of : id => distinct([for key in keys : replace(key, local.hash_of_value, "")]) })

  # With config_hash_salt, a pod template has a hash of each value in its Secrets. The key holds the salt.
  hashed_values = {
    for key, _ in transpose(local.keys_of) :
    key => nonsensitive(substr(sha256("${key}${var.values[replace(key, local.hash_of_value, "")]}"), 0, 16))
    if !can(local.value_users[key])
  }
  values = merge({ for key, _ in local.value_users : key => var.values[key] }, local.hashed_values, local.revision_values)

  templates = { for id, _ in local.keys_of : id => jsondecode(var.manifests[id]) }
  metadata_maps = {
    for id, template in local.templates :
    id => { for name, entries in template.metadata : name => entries if contains(["annotations", "labels"], name) && entries != null }
  }
  # In a Secret, a placeholder stands either in the decoded text, or for the base64 itself.
  secret_texts = {
    for id, template in local.templates : id => {
      for key, value in coalesce(try(template.data, null), {}) :
      key => try(base64decode(value), value) if can(regex(local.placeholder, try(base64decode(value), value)))
    } if local.resource_of[id] == "secrets"
  }

  parts = flatten([
    [for template in local.templates : [for value in concat(values(template), values(template.metadata)) : jsonencode(value)]],
    [for maps in local.metadata_maps : [for entries in maps : [for key, value in entries : [jsonencode(key), jsonencode(value)]]]],
    [for texts in local.secret_texts : [for text in texts : jsonencode(text)]],
    [for id, _ in local.replaceable : compact([local.included[id].fixed, local.included[id].sealed])],
    [for id, patch in var.patches : patch if can(local.templates[id])],
  ])

  # A part's JSON to its filled value. JSON never holds a raw \u0001, so every
  # second piece is a key. Values go in escaped, and are not searched again.
  filled = {
    for json, _ in { for part in local.parts : part => true... } : json => jsondecode(join("", [
      for i, piece in split("\u0001", replace(json, "/${local.placeholder}/", "\u0001$1\u0001")) :
      i % 2 == 0 ? piece : trimsuffix(trimprefix(jsonencode(local.values[piece]), "\""), "\"")
    ]))
  }

  filled_manifests = {
    for id, template in local.templates : id => merge(
      { for name, value in template : name => local.filled[jsonencode(value)] },
      {
        metadata = merge(
          { for name, value in template.metadata : name => local.filled[jsonencode(value)] },
          {
            for name, entries in local.metadata_maps[id] : name => {
              for key, value in entries :
              local.filled[jsonencode(key)] => key == local.spec_hash ? substr(sha256(local.filled[jsonencode(value)]), 0, 16) : tostring(local.filled[jsonencode(value)])
            }
          },
        )
      },
      {
        for name in ["data"] : name => merge(template.data, {
          for key, text in local.secret_texts[id] :
          key => text == template.data[key] ? local.filled[jsonencode(text)] : base64encode(local.filled[jsonencode(text)])
        }) if length(try(local.secret_texts[id], {})) > 0
      },
    )
  }

  secrets = merge(
    { for id, _ in local.members.secrets : id => jsondecode(var.manifests[id]) },
    { for id, _ in local.secret_texts : id => local.filled_manifests[id] },
  )
}
