apiVersion: batch/v1
kind: Job
metadata: {name: configured, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: configured:1
        envFrom: [{configMapRef: {name: generated}}, {secretRef: {name: generated}}, {secretRef: {name: plain}}]
