# The output review. What may not be shown has a fingerprint there, which changes when it does.

locals {
  # Without it, nobody can test a guess against a fingerprint.
  salt = nonsensitive(try(terraform_data.origin.triggers_replace, uuid()))
  veil = "(sensitive: %.8s)"

  # An unknown text would make its whole object unknown, so it becomes one that says so.
  shown_values = {
    for key, text in {
      for key, _ in local.value_users :
      key => nonsensitive(can(local.sensitive_values[key]) ? format(local.veil, sha256("${local.salt}${key} ${var.values[key]}")) : var.values[key])
    } : key => can(length([tonumber("x${text}")])) ? "(known after apply)" : text
  }
  reviews = merge({ for id, object in local.included : id => object.review }, {
    for id, _ in local.keys_of : id => join("", [
      for i, piece in split("\u0001", replace(local.included[id].review, "/${local.placeholder}/", "\u0001$1\u0001")) :
      i % 2 == 0 ? piece : trimsuffix(trimprefix(jsonencode(local.shown_values[piece]), "\""), "\"")
    ])
  })

  # The provider does not hand a ConfigMap's files over twice. Terraform hides the
  # unchanged items of a list, but not the unchanged lines of a text.
  decoded_reviews = merge({ for id, json in local.reviews : id => jsondecode(json) }, {
    for id, object in local.included : id => merge(jsondecode(local.reviews[id]), {
      data = { for key, text in jsondecode(var.manifests[id]).data : key => [text, split("\n", text)][strcontains(text, "\n") ? 1 : 0] }
    }) if object.has_files
  })

  # The walk that hidden.tf describes.
  veiled = {
    for id, steps in local.hidden_steps : id => {
      for a, va in local.decoded_reviews[id] : a => [va, format(local.veil, sha256(jsonencode([local.salt, id, va]))), {
        for b, vb in [{}, {}, va][lookup(steps, a, 0)] : b => [vb, format(local.veil, sha256(jsonencode([local.salt, id, vb]))), {
          for c, vc in [{}, {}, vb][lookup(steps, "${a}.${b}", 0)] : c => [vc, format(local.veil, sha256(jsonencode([local.salt, id, vc]))), {
            for d, vd in [{}, {}, vc][lookup(steps, "${a}.${b}.${c}", 0)] :
            d => [vd, format(local.veil, sha256(jsonencode([local.salt, id, vd])))][lookup(steps, "${a}.${b}.${c}.${d}", 0)]
          }][lookup(steps, "${a}.${b}.${c}", 0)]
        }][lookup(steps, "${a}.${b}", 0)]
      }][lookup(steps, a, 0)]
    }
  }

  # What changes in a Secret, and what restarts pods or runs a Job, while the text above stays the same.
  additions = merge(
    { for id, _ in local.members.secrets : id => { data_changed = local.revisions[id] } },
    { for id, revision in local.config_revisions : id => { config_in_use = substr(sha256("${local.salt}${revision}"), 0, 8) } },
  )

  # Terraform saves an output as soon as it is known, even if the apply then fails.
  # The next plan would show no difference in review, although the change is still
  # to come. So one word of it stays unknown until everything is applied.
  # A workload is likely to be in the diff anyway.
  unsettled = {
    for id in slice(concat([for id, object in local.included : id if object.rollout], keys(local.reviews)), 0, min(length(local.reviews), 1)) :
    id => { apiVersion = "${local.included[id].api_version}${substr(terraform_data.reviewed.output, 0, 0)}" }
  }

  shown  = merge(local.decoded_reviews, local.veiled)
  review = merge(local.shown, { for id, fields in merge(local.additions, local.unsettled) : id => merge(local.shown[id], lookup(local.additions, id, {}), fields) })
}

resource "terraform_data" "reviewed" {
  depends_on = [var.applied]

  input = nonsensitive(substr(sha256(join("", concat([local.salt, jsonencode([local.values, local.additions])], [for object in local.included : object.review]))), 0, 16))

  # For scripts/review. In the plan of an object's own resource, one unknown value hides the changes beside it.
  triggers_replace = {
    objects = sensitive({
      for id, _ in local.keys_of : id => { manifest = var.manifests[id], patch = lookup(var.patches, id, "{}"), hidden = lookup(local.hidden_fields, id, []) }
      if length(local.included[id].placeholders) > 0 && local.resource_of[id] != "secrets"
    })
    # A value in a Secret stays hidden even if it has no mark.
    values = { for key, ids in local.value_holders : key => var.values[key] if length(ids) > 0 }
  }
}
