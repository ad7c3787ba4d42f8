apiVersion: v1
kind: ConfigMap
metadata:
  name: cluster
data:
  namespaces: {{ (lookup "v1" "Namespace" "" "").items | default list | len | quote }}
