apiVersion: v1
kind: Namespace
metadata:
  name: notes
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: notes
  namespace: notes
data:
  theme: light
