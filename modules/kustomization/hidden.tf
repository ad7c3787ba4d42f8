# What a plan does not print.

locals {
  # A held-back object has its live content, in which a sensitive value may be anywhere.
  held_steps = {
    for id, _ in local.held : id => merge(
      { for name, _ in jsondecode(local.json[id]) : name => 1 },
      { apiVersion = 0, kind = 0, metadata = 2, "metadata.annotations" = 1, "metadata.labels" = 1 },
    ) if can(module.shared.sensitive_objects[id])
  }
  # One annotation may have a hash of the hidden fields.
  steps = merge({
    for id, steps in module.shared.hidden_steps :
    id => merge({ metadata = 2, "metadata.annotations" = 2, "metadata.annotations.terraform-provider-kustomization/spec-hash" = 1 }, steps)
  }, local.held_steps)

  # The walk that shared/hidden.tf describes.
  unmarked = merge({ for id, _ in local.steps : id => jsondecode(local.json[id]) }, module.shared.filled)
  marked = {
    for id, steps in local.steps : id => {
      for a, va in local.unmarked[id] : a => [va, sensitive(va), {
        for b, vb in [{}, {}, va][lookup(steps, a, 0)] : b => [vb, sensitive(vb), {
          for c, vc in [{}, {}, vb][lookup(steps, "${a}.${b}", 0)] : c => [vc, sensitive(vc), {
            for d, vd in [{}, {}, vc][lookup(steps, "${a}.${b}.${c}", 0)] : d => [vd, sensitive(vd)][lookup(steps, "${a}.${b}.${c}.${d}", 0)]
          }][lookup(steps, "${a}.${b}.${c}", 0)]
        }][lookup(steps, "${a}.${b}", 0)]
      }][lookup(steps, a, 0)]
    }
  }

  # A plan prints each kubernetes_manifest twice: its manifest, and its object, which the provider
  # fills in. To set object to a sensitive null hides it, and changes nothing else. To replace a
  # Job would print some 300 fields that it does not set.
  object_masks = {
    for id, _ in local.applied : id => [null, sensitive(null)][can(module.shared.sensitive_objects[id]) || can(local.jobs[id]) ? 1 : 0]
  }
}
