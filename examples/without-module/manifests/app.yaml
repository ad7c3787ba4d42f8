apiVersion: v1
kind: Namespace
metadata:
  name: mailbox
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
  namespace: mailbox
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
  namespace: mailbox
stringData:
  password: first-password
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: mailbox
spec:
  selector:
    app: web
  ports:
    - port: 80
