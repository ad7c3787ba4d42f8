# The app whose histories are tried. Each object makes every plan dearer, so each stands for a kind of rule.
# APP stands for its namespace.
#
#   fields:    dotted paths, and the values that an edit picks from. Null is a missing field, and the first value is the initial one.
#              The server keeps each value as it is written here, so the manifest says what the live object must be.
#   fixed:     the same for a field that the server will not change in place.
#   versions:  the apiVersions that serve it.
#   stages:    those that it can be put in, the initial one first.
#   optional:  it can be removed, added and renamed.
#   holdsData: it is guarded with no setting.
#
# Whatever is secret starts with "swordfish", which no output may hold.

- object: {apiVersion: v1, kind: Namespace, metadata: {name: APP}}
  holdsData: true
  fields:
    metadata.labels.team: [null, red, blue]

- object: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: APP}, data: {address: __TF__address__TF__, dsn: __TF__dsn__TF__}}
  stages: [config, rest]
  fields:
    data.mode: [classic, quorum, "", null]
    data.level: [null, "1", "2"]
    metadata.labels.tier: [front, back, null]

- object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: APP}, spec: {resources: {requests: {storage: 1Gi}}}}
  optional: true
  holdsData: true
  stages: [config, workloads]
  fields:
    metadata.annotations.backup: [daily, weekly, null]
  fixed:
    spec.accessModes: [[ReadWriteOnce], [ReadWriteMany]]

- object:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: egress, namespace: APP, annotations: {helm.sh/resource-policy: keep}}
    spec: {podSelector: {}, policyTypes: [Egress]}
  optional: true
  fields:
    spec.egress: [[], [{ports: [{port: 53, protocol: UDP}]}], [{ports: [{port: 443, protocol: TCP}]}], null]

- object: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: readers, namespace: APP}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole}}
  optional: true
  stages: [setup] # Beside the Job.
  fields:
    subjects: [[{apiGroup: rbac.authorization.k8s.io, kind: Group, name: red}], [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: blue}]]
  fixed:
    roleRef.name: [view, edit]

- object: {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: APP}, data: {token: __TF__token__TF__}}
  fields:
    data.password: [c3dvcmRmaXNoLTE=, c3dvcmRmaXNoLTI=]
    data.revoked: [c3dvcmRmaXNoLTM=, c3dvcmRmaXNoLTQ=, null]
    metadata.labels.tier: [front, back, null]
  fixed:
    type: [Opaque, example.com/login]

- object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, namespace: APP, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, args: [__TF__release__TF__]}]}}}
  optional: true
  stages: [setup]
  fields:
    spec.template.spec.containers.0.image: ["app:1", "app:2", "app:3"]
    metadata.labels.release: [null, one, two]

- object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: APP}
    spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main}]}}}
  fields:
    spec.replicas: [2, 1, 3]
    spec.template.spec.containers.0.image: ["app:1", "app:2", "app:3"]
    spec.template.spec.containers.0.securityContext.privileged: [true, false, null]
    spec.template.spec.containers.0.args: [null, [], [--verbose]]
    spec.template.spec.hostPID: [false, true, null]
    metadata.labels.tier: [front, back, null]

- object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: store, namespace: APP}
    spec:
      replicas: 1
      selector: {matchLabels: {app: store}}
      template: {metadata: {labels: {app: store}}, spec: {containers: [{name: main}]}}
      volumeClaimTemplates: [{metadata: {name: disk}, spec: {accessModes: [ReadWriteOnce]}}]
  holdsData: true
  fields:
    spec.template.spec.containers.0.image: ["store:1", "store:2"]
    spec.persistentVolumeClaimRetentionPolicy.whenDeleted: [Delete, Retain]
  fixed:
    spec.volumeClaimTemplates.0.spec.resources.requests.storage: [1Gi, 2Gi]

# Its CRD is in cluster.yaml.
- object: {kind: Widget, metadata: {name: database, namespace: APP}, spec: {size: 1}}
  optional: true
  holdsData: true
  versions: [example.com/v1, example.com/v2]
  stages: [rest, config]
  fields:
    spec.colour: [red, "", null]
    spec.public: [false, true, null]
    spec.tags: [[], [a], [b, a], null]
    spec.settings.mode: [null, fast, safe]

- object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web, namespace: APP},
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
  optional: true
  fields:
    spec.maxReplicas: [9, 12]
