apiVersion: v1
kind: Namespace
metadata:
  name: tiers
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
  namespace: tiers
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
---
apiVersion: v1
kind: Secret
metadata:
  name: login
  namespace: tiers
stringData:
  password: first-password
