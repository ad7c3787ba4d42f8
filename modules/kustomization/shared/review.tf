# Terraform saves an output as soon as it is known, even if the apply then fails.
# The next plan would show no difference in review, although the change is still
# to come. So one word of it stays unknown until everything is applied.

locals {
  reviews = { for id, object in local.included : id => object.review }
  # A workload is likely to be in the diff anyway.
  unsettled = concat([for id, _ in local.reviews : id if local.included[id].rollout], keys(local.reviews))
  review = merge(
    { for id, json in local.reviews : id => jsondecode(json) },
    {
      for id in slice(local.unsettled, 0, min(length(local.unsettled), 1)) :
      id => merge(jsondecode(local.reviews[id]), { apiVersion = "${local.included[id].api_version}${substr(terraform_data.reviewed.output, 0, 0)}" })
    },
  )
}

resource "terraform_data" "reviewed" {
  depends_on = [var.applied]

  input = substr(sha256(join("", values(local.reviews))), 0, 16)
}
