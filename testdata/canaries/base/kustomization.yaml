resources: [all.yaml, rendered.yaml]
