apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: schedules.backups.example.com
spec:
  group: backups.example.com
  scope: Namespaced
  names: {kind: Schedule, plural: schedules}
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
                claim: {type: string}
                cron: {type: string}
