namespace: ${namespace}
resources:
  - namespace.yaml
  - crd.yaml
  - operator.yaml
  - alerts.yaml
