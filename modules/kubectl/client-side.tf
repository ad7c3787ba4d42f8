# Server-side apply refuses a list with a repeated key, so such an object is applied
# client-side. That removes only the fields which an earlier client-side apply has sent.

resource "terraform_data" "client_side" {
  for_each = { for id, _ in local.included : id => true if !local.handling[id].server_side }

  input = plantimestamp()

  lifecycle {
    ignore_changes = [input]
  }
}

locals {
  client_side_stops = [
    for id, _ in local.included : <<-EOT
      ${id} now has a list with two entries of one key, so it is applied client-side, and a field that this same plan removes from it would stay. Remove or merge one of the entries. If the object is new, or loses no field, add this to the data source for one apply:
        accept = ["${id}"]
    EOT
    if local.handling[id].server_side || can(local.accepted[id]) ? false : try(terraform_data.client_side[id].input == plantimestamp(), false) && !module.shared.is_new
  ]
}
