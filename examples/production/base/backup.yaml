apiVersion: backups.example.com/v1
kind: Schedule
metadata:
  name: uploads
spec:
  claim: uploads
  cron: "0 3 * * *"
