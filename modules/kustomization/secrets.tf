# kubernetes_manifest prints a Secret's data in every plan, even if it is marked
# sensitive. kubernetes_secret_v1 prints none.

locals {
  secrets     = module.shared.secrets
  secret_data = { for id, secret in local.secrets : id => coalesce(lookup(secret, "data", null), {}) }

  # Keys in binary_data leave alone the ones that a controller adds. But an
  # import reads every key into data, and to move one would replace an immutable
  # Secret. So those have their text in data.
  immutable_text = {
    for id, data in local.secret_data :
    id => { for key, value in data : key => base64decode(value) if try(base64encode(base64decode(value)) == value, false) }
    if lookup(local.secrets[id], "immutable", false) == true
  }
  binary_data = merge(local.secret_data, {
    for id, text in local.immutable_text : id => { for key, value in local.secret_data[id] : key => value if !contains(keys(text), key) }
  })
  text_data = merge({ for id, _ in local.secret_data : id => null }, local.immutable_text)
}

# kubernetes_secret_v1 takes "" in data for "no change". So a value of an
# immutable Secret that is emptied has to replace it from here.
resource "terraform_data" "empty_secret_values" {
  for_each = local.members.secrets

  triggers_replace = [for key, text in coalesce(local.text_data[each.key], {}) : key if text == ""]
}

resource "kubernetes_secret_v1" "secrets" {
  for_each = local.members.secrets
  # A token Secret needs its ServiceAccount.
  depends_on = [kubernetes_manifest.config]

  metadata {
    name        = local.objects[each.key].name
    namespace   = coalesce(local.objects[each.key].namespace, "default")
    labels      = lookup(local.secrets[each.key].metadata, "labels", null)
    annotations = lookup(local.secrets[each.key].metadata, "annotations", null)
  }

  type        = lookup(local.secrets[each.key], "type", null)
  immutable   = lookup(local.secrets[each.key], "immutable", null)
  binary_data = local.binary_data[each.key]
  data        = local.text_data[each.key]

  wait_for_service_account_token = false

  lifecycle {
    replace_triggered_by = [terraform_data.empty_secret_values[each.key]]

    # It reads the keys of others into data as text, and an update writes that text back.
    postcondition {
      condition = alltrue([
        for key, text in coalesce(self.data, {}) :
        can(local.secret_data[each.key][key]) || can(base64decode(base64encode(text))) && !strcontains(text, "\uFFFD")
      ])
      error_message = "${each.key} has a binary key that its manifest lacks, and that kubernetes_secret_v1 would corrupt: ${join(", ", nonsensitive(sensitive([
        for key, text in coalesce(self.data, {}) : key
        if !can(local.secret_data[each.key][key]) && (!can(base64decode(base64encode(text))) || strcontains(text, "\uFFFD"))
      ])))}. Move this Secret to modules/kubectl, which leaves such keys alone."
    }
  }
}
