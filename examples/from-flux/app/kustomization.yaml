namePrefix: base-
resources:
  - deployment.yaml
images:
  - name: web
    newName: example.com/web
    newTag: "1.0"
configMapGenerator:
  - name: web
    literals:
      - MODE=safe
