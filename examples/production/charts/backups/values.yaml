image: example.com/backups:1.0
