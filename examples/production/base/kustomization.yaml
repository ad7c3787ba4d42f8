resources:
  - namespace.yaml
  - store.yaml
  - migrate.yaml
  - backup.yaml

configMapGenerator:
  - name: store
    literals:
      - CURRENCY=EUR
