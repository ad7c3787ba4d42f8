apiVersion: v1
kind: ConfigMap
metadata:
  name: buckets
data:
  bucket: {{ .Values.bucket }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  debug: {{ if .Values.debug }}verbose{{ else }}quiet{{ end }}
  apis: |
    {{- range .Values.apis }}
    {{ . }}: {{ $.Capabilities.APIVersions.Has . }}
    {{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
      - name: shop
        image: example.invalid/shop:1
        envFrom:
        - configMapRef: {name: settings}
