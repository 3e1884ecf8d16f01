image:
  # The image that you built from the Dockerfile and pushed.
  repository: shiftwork
  # Its tag. Empty means the chart's appVersion.
  tag: ""
  # Its digest, as sha256:..., which wins over the tag.
  digest: ""
  # Always, IfNotPresent or Never.
  pullPolicy: IfNotPresent
# Secrets for pulling the operator's and the plugins' images, each with a name.
imagePullSecrets: []

# Pods for each shard. One leads, and all serve the webhook.
replicas: 2
# The operator's ManagerIdentity in Temporal. Set it if the cluster may be rebuilt: the default holds the UID of the release's namespace.
identity: ""
# The namespaces to look after, which must exist. Empty means all. With any, the operator gets Roles there, and serves no ClusterConnection.
watchNamespaces: []
# Makes nothing cluster-scoped but the CRDs, so there is no webhook and no authenticated metrics. Empty watchNamespaces then means the release's own.
namespaced: false
# One Deployment and lease for each item, which has a name and a label selector. Every WorkerDeployment must match exactly one selector.
shards: []
# debug, info or error.
logLevel: info

crds:
  # Installs and upgrades the CRDs. Removing the release never removes them.
  install: true

rbac:
  # Lets whoever has the view, edit or admin role in a namespace read or edit Shiftwork's kinds there.
  aggregateRoles: true

temporalBudget:
  # Deployment reads a second, for each Temporal namespace and shard.
  reads: 40
  # Routing writes a second, likewise.
  writes: 9
  # Lists and counts a second, likewise.
  visibility: 6

workerResourceTemplate:
  # What templates and plugins may attach. apiGroups and kinds are what the operator accepts; apiGroups and resources, what RBAC grants it.
  allowedResources:
    - apiGroups: [autoscaling]
      kinds: [HorizontalPodAutoscaler]
      resources: [horizontalpodautoscalers]
    - apiGroups: [keda.sh]
      kinds: [ScaledObject]
      resources: [scaledobjects]
    - apiGroups: [policy]
      kinds: [PodDisruptionBudget]
      resources: [poddisruptionbudgets]

# Entries of the config file's plugins. One may add image, to take path from that image, and delivery: InitContainer (the default) or ImageVolume.
plugins: []

webhook:
  # Validates WorkerDeployments and templates when they are applied.
  enabled: true
  # Its port, on the Pods and on their Service.
  port: 9443
  # With Fail, no spec can change while every Pod is down. With Ignore it can, and its author's permission goes unchecked.
  failurePolicy: Fail
  # A TLS Secret of your own, for the name <release's full name>-webhook.<namespace>.svc. With none, the operator makes and renews one.
  certificateSecret: ""
  # The CA of certificateSecret, in PEM. Leave it empty if something injects it.
  caBundle: ""
  # Annotations of the ValidatingWebhookConfiguration, such as cert-manager.io/inject-ca-from.
  annotations: {}

metrics:
  # Serves Prometheus metrics.
  enabled: true
  # Their port.
  port: 8443
  # Serves them over TLS, and only to tokens that may get /metrics. With namespaced, they are off until this is false.
  secure: true
  # A TLS Secret of your own for them. With none, the certificate is self-signed.
  certificateSecret: ""
  # ServiceAccounts that may read them, each with a name and a namespace.
  readers: []
  # Makes a ServiceMonitor, for the Prometheus Operator.
  serviceMonitor: false
  # Makes a PrometheusRule of the alerts.
  prometheusRule: false
  # Makes a ConfigMap of the dashboard, labelled grafana_dashboard.
  dashboard: false
  # Labels by which your Prometheus selects the ServiceMonitor and the PrometheusRule.
  labels: {}

serviceAccount:
  # Annotations of the operator's ServiceAccount.
  annotations: {}

# The resources of the operator, which its plugins share, and of each init container that copies a plugin.
resources:
  requests:
    cpu: 50m
    memory: 128Mi
  limits:
    memory: 512Mi
# The Pods' security context.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile:
    type: RuntimeDefault
# The containers' security context.
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
# More arguments for the operator.
extraArgs: []
# More environment variables for the operator. Plugins do not inherit them.
extraEnv: []
# More volumes for the Pods.
extraVolumes: []
# More mounts for the operator's container.
extraVolumeMounts: []
# More init containers.
extraInitContainers: []
# Labels for the Pods.
podLabels: {}
# Annotations for the Pods.
podAnnotations: {}
# The Pods' priority class.
priorityClassName: ""
# The Pods' node selector.
nodeSelector: {}
# The Pods' tolerations.
tolerations: []
# The Pods' affinity. Whatever it is, they prefer to be on different nodes.
affinity: {}
