# An apply with -target may use up the signal that replaces a Job, and leave the Job as
# it is. So for as long as the last change to a Job was one that replaces it, the provider
# replaces it if it has another body in state.

resource "terraform_data" "job_changed" {
  for_each = module.shared.jobs

  input            = each.value.revision == plantimestamp() && each.value.since != plantimestamp()
  triggers_replace = sensitive(local.hashes[each.key])

  lifecycle {
    ignore_changes = [input]
  }
}

locals {
  is_outdated = { for id, _ in module.shared.jobs : id => try(terraform_data.job_changed[id].input, false) }
}
