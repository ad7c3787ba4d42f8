# This lets a real difference through, which the comparison must find.
accept = ["_/ConfigMap/trial/cluster"]
