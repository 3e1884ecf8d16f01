# kubectl create secret tls temporal-client --cert=client.pem --key=client.key
apiVersion: temporal.io/v1alpha1
kind: Connection
metadata:
  name: temporal-mtls
spec:
  hostPort: temporal.example.com:7233
  mutualTLSSecretRef:
    name: temporal-client
