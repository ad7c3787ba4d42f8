%{ for name, threshold in thresholds ~}
---
apiVersion: monitoring.example.com/v1
kind: Alert
metadata:
  name: ${name}
spec:
  threshold: ${threshold}
%{ endfor ~}
