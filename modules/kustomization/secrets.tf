# kubernetes_manifest prints a Secret's data in every plan, even if it is marked
# sensitive. kubernetes_secret_v1 prints none.

locals {
  secrets     = merge(module.shared.secrets, { for id, secret in local.marked : id => secret if can(local.members.secrets[id]) })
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

  live_secrets  = { for id, _ in local.members.secrets : id => data.kubernetes_secret_v1.live[id] }
  secret_exists = { for id, live in local.live_secrets : id => try(length(live.metadata[0].uid) > 0, false) }

  # kubernetes_secret_v1 removes every label and annotation that it is not given. And it records an update that
  # the server has rejected, and then takes a key that we removed for someone else's. These say what is ours.
  own_keys     = "terraform-provider-kustomization/keys"
  own_metadata = "terraform-provider-kustomization/metadata"
  ours_before = {
    for id, live in local.live_secrets :
    id => { for name in [local.own_keys, local.own_metadata] : name => compact(split(" ", nonsensitive(try(live.metadata[0].annotations[name], "")))) }
  }

  secret_metadata = {
    for id, secret in local.secrets : id => { for name in ["annotations", "labels"] : name => merge(lookup(secret.metadata, name, null), {}) }
  }
  # The provider leaves most keys of kubernetes.io alone by itself.
  others_metadata = {
    for id, live in local.live_secrets : id => {
      for name in ["annotations", "labels"] : name => {
        for key, value in try(merge(nonsensitive(live.metadata[0][name]), {}), {}) : key => value
        if !contains(local.ours_before[id][local.own_metadata], "${name}:${key}") && (!can(regex("^[^/]*kubernetes\\.io/", key)) || can(regex("^(app|service\\.beta)\\.kubernetes\\.io/", key)))
      }
    }
  }
  others = {
    for id, live in local.live_secrets : id => { for key, text in coalesce(live.data, {}) : key => text if !contains(local.ours_before[id][local.own_keys], key) }
  }

  # An update of the data writes all of it, with the keys of others as they were in the plan.
  is_rewritten = {
    for id, live in local.live_secrets : id => !local.secret_exists[id] ? false : nonsensitive(
      jsonencode(merge(live.binary_data, {})) != jsonencode(local.secret_data[id]) || join(" ", local.ours_before[id][local.own_keys]) != join(" ", keys(local.secret_data[id]))
    )
  }
  text_data = merge({ for id, others in local.others : id => local.is_rewritten[id] ? others : null }, local.immutable_text)

  # It reads the keys of others as text, and an update writes that text back.
  binary_others = {
    for id, others in local.others :
    id => nonsensitive([for key, text in others : key if !can(base64decode(base64encode(text))) || strcontains(text, "\uFFFD")])
  }
}

data "kubernetes_secret_v1" "live" {
  for_each = local.members.secrets

  metadata {
    name        = local.objects[each.key].name
    namespace   = coalesce(local.objects[each.key].namespace, "default")
    annotations = sensitive(null) # One may be a copy of the whole Secret.
    labels      = sensitive(null)
  }

  # Our keys come back in this, and the rest in data.
  binary_data = { for key in nonsensitive(keys(local.secret_data[each.key])) : key => "" }
}

# timestamp() puts this read off until the apply.
data "kubernetes_secret_v1" "at_apply" {
  for_each = local.members.secrets

  metadata {
    name        = "${local.objects[each.key].name}${module.after_config.passed}${local.is_rewritten[each.key] ? substr(timestamp(), 0, 0) : ""}"
    namespace   = coalesce(local.objects[each.key].namespace, "default")
    annotations = sensitive(null)
    labels      = sensitive(null)
  }

  binary_data = { for key in nonsensitive(keys(local.secret_data[each.key])) : key => "" }
}

locals {
  # One that is being replaced is gone by then.
  has_changed_since = {
    for id, live in local.live_secrets : id => !local.is_rewritten[id] ? false : try(
      length(data.kubernetes_secret_v1.at_apply[id].metadata[0].uid) > 0 && jsonencode(merge(data.kubernetes_secret_v1.at_apply[id].data, {})) != jsonencode(merge(live.data, {})),
      false,
    )
  }
}

resource "kubernetes_secret_v1" "secrets" {
  for_each = local.members.secrets
  # A token Secret needs its ServiceAccount.
  depends_on = [module.after_config]

  metadata {
    name      = local.objects[each.key].name
    namespace = coalesce(local.objects[each.key].namespace, "default")
    labels    = merge(local.others_metadata[each.key].labels, local.secret_metadata[each.key].labels)
    annotations = sensitive(merge(local.others_metadata[each.key].annotations, local.secret_metadata[each.key].annotations, {
      (local.own_keys)     = join(" ", keys(local.secret_data[each.key]))
      (local.own_metadata) = join(" ", flatten([for name, entries in local.secret_metadata[each.key] : formatlist("${name}:%s", keys(entries))]))
    }))
  }

  type        = lookup(local.secrets[each.key], "type", null)
  immutable   = lookup(local.secrets[each.key], "immutable", null)
  binary_data = local.binary_data[each.key]
  data        = local.text_data[each.key]

  wait_for_service_account_token = false

  lifecycle {
    ignore_changes = [timeouts]
    # The provider replaces an immutable Secret by itself, but takes "" in data for "no change".
    replace_triggered_by = [terraform_data.replace.input[each.key].now]

    precondition {
      condition     = !local.is_rewritten[each.key] ? true : length(local.binary_others[each.key]) == 0
      error_message = "${each.key} has a binary key that its manifest lacks, and that kubernetes_secret_v1 would corrupt: ${join(", ", local.binary_others[each.key])}. Move this Secret to modules/kubectl, which leaves such keys alone."
    }

    precondition {
      condition     = !local.has_changed_since[each.key]
      error_message = "Someone else has changed their keys of ${each.key} since this plan was made, and applying the plan would undo that. Plan again."
    }
  }
}
