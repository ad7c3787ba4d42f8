# What a finished rollout looks like, for alekc/kubectl before 2.3. Delete this
# file once the module needs 2.3 or later.
#
# In those releases, wait_for_rollout looks only at changes that come after it has begun to
# watch, so it never ends for a workload that is ready by then. Its wait_for does
# end, but can only match text. So these patterns compare numbers digit by digit,
# in the object as Go prints it: map[key:value ...], with sorted keys.

locals {
  # The counts that must be equal, in the order of printing, and what makes them moot.
  no_replicas = "[ \\[]replicas:0\\b.* status:map\\["
  rollouts = {
    "apps/DaemonSet" = {
      counts = ["desiredNumberScheduled", "numberAvailable", "updatedNumberScheduled"]
      unless = "desiredNumberScheduled:0\\b"
    }
    "apps/Deployment" = {
      counts = ["replicas", "availableReplicas", "replicas", "updatedReplicas"]
      unless = local.no_replicas
    }
    "apps/StatefulSet" = {
      counts = ["replicas", "availableReplicas", "replicas", "updatedReplicas"]
      unless = "${local.no_replicas}|[ \\[]partition:[1-9]" # It never updates them all.
    }
  }

  # For the ones, tens and hundreds: for each digit, the numbers that have it there.
  places = [
    for place in range(3) :
    [for digit in range(10) : "(\\d*${digit}\\d{${place}}${digit == 0 && place > 0 ? "|\\d{1,${place}}" : ""})"]
  ]

  rolled_out = {
    for kind, rollout in local.rollouts : kind => concat(
      # Until its controller has seen the change, a workload's status is that of the last rollout.
      ["(?s)${join("|", [for digit in range(10) : " generation:\\d*${digit}\\b.*[ \\[]observedGeneration:\\d*${digit}\\b"])}"],
      [
        for numbers in local.places :
        "(?s)${rollout.unless}|${join("|", [for number in numbers : join(".*", [for count in rollout.counts : "[ \\[]${count}:${number}\\b"])])}"
      ],
    ) if var.wait
  }
}
