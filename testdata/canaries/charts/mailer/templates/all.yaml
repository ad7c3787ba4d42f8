apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-mailer
stringData:
  password: {{ .Values.password }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-mailer
data:
  other: {{ .Values.other | upper | b64enc }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-mailer
  annotations:
    checksum: {{ sha256sum .Values.password }}
spec:
  type: ExternalName
  externalName: mail.example.com
