apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: alerts.monitoring.example.com
spec:
  group: monitoring.example.com
  scope: Namespaced
  names:
    kind: Alert
    plural: alerts
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                threshold:
                  type: string
