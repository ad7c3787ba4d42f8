apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.{name}.example.com}
spec:
  group: {name}.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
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
              size: {type: integer, default: 3}
              parts: {type: array, items: {type: object, properties: {name: {type: string}, mode: {type: string, default: fast}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: looses.{name}.example.com}
spec:
  group: {name}.example.com
  scope: Namespaced
  names: {kind: Loose, plural: looses}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
---
{apiVersion: {name}.example.com/v1, kind: Widget, metadata: {name: own}, spec: {parts: [{name: __TF__tag__TF__}]}}
---
{apiVersion: {name}.example.com/v1, kind: Loose, metadata: {name: own}, spec: {any: [1.5, two], gone: null}}
---
{apiVersion: foreign.{name}.example.com/v1, kind: Route, metadata: {name: foreign}, spec: {rules: [{host: a}], pools: {web: {size: 2}}}}
---
{apiVersion: foreign.{name}.example.com/v1, kind: Blob, metadata: {name: foreign}, spec: {any: [1.5, 9007199254740993, "é 🙂"], gone: null}}
