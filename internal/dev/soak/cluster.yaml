# What the cluster holds before any history starts. It never changes, so one provider process can serve a whole history.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema: &schema
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer}
              colour: {type: string}
              public: {type: boolean}
              tags: {type: array, items: {type: string}}
              settings: {type: object, additionalProperties: {type: string}}
  - {name: v2, served: true, storage: false, schema: *schema}
---
# It rejects each request that the ConfigMap "ban" of its namespace has as a key, such as UPDATE.Secret.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: ban}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: [CREATE, UPDATE, DELETE], scope: Namespaced}]
    excludeResourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], resourceNames: [ban], operations: ["*"]}]
  validations: [{expression: '!has(params.data) || !((request.operation + "." + request.kind.kind) in params.data)', message: banned}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: ban}
spec: {policyName: ban, validationActions: [Deny], paramRef: {name: ban, parameterNotFoundAction: Allow}}
