# Every object watches its own key of this. Only those that may be replaced have one,
# and the path leads somewhere only while it is unknown. See shared/replace.tf.
resource "terraform_data" "replace" {
  input = tomap({ for id, signal in module.shared.signals : id => (lookup(local.is_outdated, id, false) ? timestamp() : signal) == "" ? { now = true } : null })

  lifecycle {
    precondition {
      condition     = length(local.foreseen) == 0
      error_message = join("\n", local.foreseen)
    }
  }
}

# An apply with -target may use the signal up and leave the Job as it is. So each Job says which revision it is.
locals {
  job_revision = "terraform-provider-kustomization/revision"

  live_revisions = { for id, _ in module.shared.jobs : id => local.is_put_off ? null : try(local.found[id][0].metadata.annotations[local.job_revision], null) }
  is_outdated = {
    for id, job in module.shared.jobs :
    id => try(timecmp(job.since, local.live_revisions[id]) <= 0 && timecmp(local.live_revisions[id], job.revision) < 0, false)
  }

  revised_jobs = {
    for id, job in module.shared.jobs : id => merge(local.decoded[id], {
      metadata = merge(local.decoded[id].metadata, { annotations = merge(lookup(local.decoded[id].metadata, "annotations", null), { (local.job_revision) = job.revision }) })
    })
  }
}
