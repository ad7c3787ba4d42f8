apiVersion: apps/v1
kind: Deployment
metadata:
  name: alert-operator
spec:
  selector:
    matchLabels:
      app: alert-operator
  template:
    metadata:
      labels:
        app: alert-operator
    spec:
      containers:
        - name: operator
          image: example.com/alert-operator:1
          args:
            - --api-server=${api_server}
