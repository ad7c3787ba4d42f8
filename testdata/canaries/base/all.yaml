apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: merge}, data: {a: none}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: patch}, data: {a: none}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: patchfile}, data: {a: none}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: json}, data: {a: none}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: source}, data: {a: none}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: copy}, data: {a: none}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: transformer}, data: {a: none}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: substitute}, data: {a: "${VARIABLE^^}"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: value}, data: {a: __TF__hidden__TF__}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: open}, data: {a: __TF__open__TF__}}
- {apiVersion: {name}.example.com/v1, kind: Widget, metadata: {name: first, labels: {a: __TF__hidden__TF__}}, spec: {size: 1}}
- {apiVersion: v1, kind: Secret, metadata: {name: value, labels: {a: __TF__hidden__TF__}}, stringData: {a: __TF__hidden__TF__}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: main, image: "web:first", envFrom: [{secretRef: {name: login}}, {configMapRef: {name: literal}}]}]}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: worker}
  spec:
    selector: {matchLabels: {app: worker}}
    template:
      metadata: {labels: {app: worker}}
      spec: {containers: [{name: main, image: worker, stdin: false}]}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: cron}
  spec: {schedule: "0 0 1 1 *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "cron:1"}]}}}}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: job}
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: job}]}}}
