{apiVersion: v1, kind: ConfigMap, metadata: {name: variable}, data: {a: "${base64encode("user:${nested.variable}")}"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: rendered}, data: {a: "${open}"}}
---
{apiVersion: v1, kind: Secret, metadata: {name: rendered}, stringData: {a: "${nested.secret}"}}
