apiVersion: v1
kind: Namespace
metadata:
  name: shiftwork-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
