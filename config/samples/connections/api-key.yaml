# kubectl create secret generic temporal-api-key --from-literal=key="$TEMPORAL_API_KEY"
apiVersion: temporal.io/v1alpha1
kind: Connection
metadata:
  name: temporal-api-key
spec:
  hostPort: temporal.example.com:7233
  apiKeySecretRef:
    name: temporal-api-key
    key: key
