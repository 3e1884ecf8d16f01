# A Temporal server with no TLS and no credentials, such as "temporal server start-dev".
# The operator and the workers both dial this address, so in a real cluster use the server's Service.
apiVersion: temporal.io/v1alpha1
kind: Connection
metadata:
  name: temporal
spec:
  hostPort: 127.0.0.1:7233
