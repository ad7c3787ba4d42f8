apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Secret, metadata: {name: plain}, stringData: {user: me, empty: ""}, data: {blob: //4A}}
- {apiVersion: v1, kind: Secret, metadata: {name: frozen}, immutable: true, stringData: {key: fixed, empty: ""}, data: {blob: /w==}}
- {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: NodePort, ports: [{port: 80}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        hostUsers: false
        containers:
        - name: main
          image: web:__TF__tag__TF__
          envFrom: [{configMapRef: {name: generated}}, {secretRef: {name: generated}}]
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: scaled}
  spec:
    replicas: 2
    selector: {matchLabels: {app: scaled}}
    template: {metadata: {labels: {app: scaled}}, spec: {containers: [{name: main, image: "scaled:1"}]}}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: agent}
  spec:
    selector: {matchLabels: {app: agent}}
    template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: main, image: "agent:1", args: ["🙂"]}]}}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: store}
  spec:
    updateStrategy: {type: OnDelete}
    selector: {matchLabels: {app: store}}
    template: {metadata: {labels: {app: store}}, spec: {containers: [{name: main, image: "store:1"}]}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: migrate, annotations: {helm.sh/hook: pre-upgrade}}
  spec:
    backoffLimit: 2
    ttlSecondsAfterFinished: 600
    template: {spec: {restartPolicy: Never, containers: [{name: main, image: "migrate:__TF__tag__TF__", args: ["<é>"]}]}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: seed}
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "seed:1"}]}}}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: nightly}
  spec: {schedule: "0 3 * * *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "nightly:1"}]}}}}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: scaled}
  spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: scaled}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: {name}}
  webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: nothing, namespace: {name}}}
