# Written against the third release, and laid over ../upgrade-2. Add to it, but change nothing.

module "app" {
  recreate = ["_/ConfigMap", "_/Service", "apps/DaemonSet", "apps/StatefulSet"]
}
