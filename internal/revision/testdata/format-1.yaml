# A revision of format 1 with every field set. Clusters hold such objects, so
# this file never changes: a later format gets a file of its own.
metadata:
  namespace: shop
  name: orders-v1-0123456789-0123456789ab-360766bec8
  labels:
    temporal.io/deployment-name: orders
    temporal.io/build-id: v1-0123456789
  annotations:
    shiftwork.io/connection: ClusterConnection cloud
    shiftwork.io/memory: '{"rollout":{"since":"2026-09-01T10:01:00Z","movedAt":"2026-09-01T10:02:00Z","paused":true,"approved":25,"full":true,"passedGates":["gate-1"],"peak":{"default":8},"setbacks":1,"setbackAt":"2026-09-01T10:03:00Z"},"halt":{"reason":"Aborted","message":"It was aborted."},"attempt":2,"handled":{"abort":"v1-0123456789"},"inUse":true,"idleSince":"2026-09-02T10:00:00Z","asleepSince":"2026-09-03T10:00:00Z","retiredAt":"2026-09-04T10:00:00Z"}'
revision: 7
data:
  format: 1
  buildID: v1-0123456789
  fingerprint: 0123456789abcdef0123456789abcdef
  upstreamHash: fedcba9876543210
  cutAt: "2026-09-01T10:00:00.5Z"
  temporalNamespace: shop.a1b2c
  connection: {kind: ClusterConnection, name: cloud}
  wiring:
    hostPort: temporal.example.com:7233
    mutualTLSSecretRef: {name: client}
    tls:
      serverName: temporal.test
      caCertSecretRef: {name: ca, key: root.pem}
    operatorCredentials:
      apiKeySecretRef: {name: operator, key: key}
  adopted: true
  groups:
    - name: default
      deploymentLabels: {team: shop}
      drainingDeployment: {replicas: 1}
      deployment:
        replicas: 3
        minReadySeconds: 5
        template:
          metadata: {}
          spec:
            containers:
              - {name: worker, image: "worker:v1", resources: {}}
  transformers:
    - name: sidecar
      parameters: {image: "proxy:1"}
  deployments:
    default:
      metadata: {name: orders-v1}
      spec:
        replicas: 3
        strategy: {}
        selector:
          matchLabels: {temporal.io/deployment-name: orders, temporal.io/build-id: v1-0123456789}
        template:
          metadata:
            labels: {temporal.io/deployment-name: orders, temporal.io/build-id: v1-0123456789}
          spec:
            containers:
              - {name: worker, image: "worker:v1", resources: {}}
              - {name: proxy, image: "proxy:1", resources: {}}
      status: {}
  attached:
    - group: default
      template: budget
      object:
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: orders-budget-v1}
        spec: {maxUnavailable: 1}
  generations: {budget: 4}
