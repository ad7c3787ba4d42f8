apiVersion: v1
kind: Namespace
metadata:
  name: ci
---
# The cluster makes this one itself, so kubernetes_manifest cannot create it.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: default
  namespace: ci
imagePullSecrets:
  - name: registry-a
