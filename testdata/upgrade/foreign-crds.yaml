apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routes.foreign.{name}.example.com}
spec:
  group: foreign.{name}.example.com
  scope: Namespaced
  names: {kind: Route, plural: routes}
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
              rules: {type: array, items: {type: object, properties: {host: {type: string}, weight: {type: integer, default: 1}}}}
              pools: {type: object, additionalProperties: {type: object, properties: {size: {type: integer}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: blobs.foreign.{name}.example.com}
spec:
  group: foreign.{name}.example.com
  scope: Namespaced
  names: {kind: Blob, plural: blobs}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
