{{- range $name, $events := dict "migrate" "pre-install,pre-upgrade" "make-buckets" "post-install,post-upgrade" "clean-up" "pre-delete" }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  annotations:
    helm.sh/hook: {{ $events }}
    helm.sh/hook-delete-policy: hook-succeeded
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: tool
        image: example.invalid/tool:1
        {{- if eq $name "make-buckets" }}
        envFrom:
        - configMapRef: {name: buckets}
        {{- end }}
{{- end }}
