# Generated from the Helm chart by make generate. DO NOT EDIT.
---
# Source: shiftwork/templates/deployment.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shiftwork
  namespace: "shiftwork-system"
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: shiftwork
      app.kubernetes.io/instance: "shiftwork"
      shiftwork.io/shard: "all"

---
# Source: shiftwork/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shiftwork
  namespace: "shiftwork-system"
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
---
# Source: shiftwork/templates/webhook.yaml
# The operator fills this in. Since it exists, the operator needs no right to create Secrets.
apiVersion: v1
kind: Secret
metadata:
  name: shiftwork-webhook
  namespace: "shiftwork-system"
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
---
# Source: shiftwork/templates/config.yaml
# The operator follows this file, so an edit restarts no Pod.
apiVersion: v1
kind: ConfigMap
metadata:
  name: shiftwork
  namespace: "shiftwork-system"
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
data:
  config.yaml: |
    allowedResources:
    - apiGroups:
      - autoscaling
      kinds:
      - HorizontalPodAutoscaler
      resources:
      - horizontalpodautoscalers
    - apiGroups:
      - keda.sh
      kinds:
      - ScaledObject
      resources:
      - scaledobjects
    - apiGroups:
      - policy
      kinds:
      - PodDisruptionBudget
      resources:
      - poddisruptionbudgets
    plugins: []

---
# Source: shiftwork/templates/metrics.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shiftwork.shiftwork-system:metrics-reader
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]

---
# Source: shiftwork/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shiftwork.shiftwork-system:workers
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
rules:
  # patch is for finalizers and request annotations.
  - apiGroups: [temporal.io]
    resources: [workerdeployments, connections]
    verbs: [get, list, watch, patch]
  - apiGroups: [temporal.io]
    resources: [workerresourcetemplates]
    verbs: [list, watch]
  - apiGroups: [temporal.io]
    resources: [workerdeployments/status, workerresourcetemplates/status, connections/status]
    verbs: [patch]
  - apiGroups: [apps]
    resources: [deployments, controllerrevisions]
    verbs: [get, list, watch, create, update, delete]
  # To say why a version's workers are not ready.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  # It watches only metadata, and gets the Secrets that connections and gates name.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch]
  # A gate's input.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get]
  # To let go when a namespace is deleted.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: ["autoscaling"]
    resources: ["horizontalpodautoscalers"]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: ["keda.sh"]
    resources: ["scaledobjects"]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: ["policy"]
    resources: ["poddisruptionbudgets"]
    verbs: [get, list, watch, create, update, delete]
---
# Source: shiftwork/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shiftwork.shiftwork-system:cluster
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [temporal.io]
    resources: [clusterconnections]
    verbs: [get, list, watch, patch]
  - apiGroups: [temporal.io]
    resources: [clusterconnections/status]
    verbs: [patch]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  # Its label gives KEDA's version.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [scaledobjects.keda.sh]
    verbs: [get]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [shiftwork.shiftwork-system]
    verbs: [get, list, watch, update]
---
# Source: shiftwork/templates/user-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shiftwork.shiftwork-system:edit
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [temporal.io]
    resources: [workerdeployments, workerresourcetemplates, connections]
    verbs: [create, update, patch, delete, deletecollection]
---
# Source: shiftwork/templates/user-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shiftwork.shiftwork-system:view
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [temporal.io]
    resources: [workerdeployments, workerresourcetemplates, connections]
    verbs: [get, list, watch]

---
# Source: shiftwork/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shiftwork.shiftwork-system:workers
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: shiftwork.shiftwork-system:workers
subjects:
  - kind: ServiceAccount
    name: shiftwork
    namespace: "shiftwork-system"
---
# Source: shiftwork/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shiftwork.shiftwork-system:cluster
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: shiftwork.shiftwork-system:cluster
subjects:
  - kind: ServiceAccount
    name: shiftwork
    namespace: "shiftwork-system"

---
# Source: shiftwork/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: shiftwork
  namespace: "shiftwork-system"
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames:
      - shiftwork
    verbs: [get, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  # The namespace's UID is part of the default identity.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [shiftwork-webhook]
    verbs: [get, list, watch, update]
---
# Source: shiftwork/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: shiftwork
  namespace: "shiftwork-system"
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: shiftwork
subjects:
  - kind: ServiceAccount
    name: shiftwork
    namespace: "shiftwork-system"
---
# Source: shiftwork/templates/metrics.yaml
apiVersion: v1
kind: Service
metadata:
  name: shiftwork-metrics
  namespace: "shiftwork-system"
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
    app.kubernetes.io/component: metrics
spec:
  selector:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
  ports:
    - {name: metrics, port: 8443, targetPort: metrics}
---
# Source: shiftwork/templates/webhook.yaml
apiVersion: v1
kind: Service
metadata:
  name: shiftwork-webhook
  namespace: "shiftwork-system"
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
  ports:
    - {name: webhook, port: 9443, targetPort: webhook}
---
# Source: shiftwork/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shiftwork
  namespace: "shiftwork-system"
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: shiftwork
      app.kubernetes.io/instance: "shiftwork"
      shiftwork.io/shard: "all"
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: shiftwork
        app.kubernetes.io/name: shiftwork
        shiftwork.io/shard: all
    spec:
      serviceAccountName: shiftwork
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: shiftwork
              app.kubernetes.io/instance: "shiftwork"
              shiftwork.io/shard: "all"
      containers:
        - name: operator
          image: "shiftwork:0.1.0"
          imagePullPolicy: IfNotPresent
          args:
            - --config=/etc/shiftwork/config/config.yaml
            - --leader-elect
            - --leader-election-id=shiftwork
            - --zap-log-level=info
            - --temporal-read-budget=40
            - --temporal-write-budget=9
            - --temporal-visibility-budget=6
            - --health-probe-bind-address=:8081
            - --metrics-bind-address=:8443
            - --metrics-secure
            - --webhook-bind-address=:9443
            - --webhook-secret=shiftwork-webhook
            - --webhook-configuration=shiftwork.shiftwork-system
          env:
            - name: CONTROLLER_IDENTITY
              value: shiftwork/shiftwork-system
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - {name: probes, containerPort: 8081}
            - {name: metrics, containerPort: 8443}
            - {name: webhook, containerPort: 9443}
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            timeoutSeconds: 5
            periodSeconds: 5
          # The webhook answers until the Pod has left its Service.
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 50m
              memory: 128Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          volumeMounts:
            - {name: config, mountPath: /etc/shiftwork/config, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          configMap: {name: shiftwork}
        # For the plugins' sockets.
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
---
# Source: shiftwork/templates/webhook.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: shiftwork.shiftwork-system
  labels:
    app.kubernetes.io/name: shiftwork
    app.kubernetes.io/instance: "shiftwork"
    app.kubernetes.io/version: "0.1.0"
webhooks:
  - name: validate.shiftwork.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    timeoutSeconds: 10
    clientConfig:
      service:
        name: shiftwork-webhook
        namespace: "shiftwork-system"
        port: 9443
        path: /validate
    rules:
      - apiGroups: [temporal.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [workerdeployments, workerresourcetemplates]
        scope: Namespaced
    # So finalizers, requests and deletions go through while the webhook is down.
    matchConditions:
      - name: asks-for-something-new
        expression: oldObject == null || (!has(oldObject.metadata.deletionTimestamp) && object.?spec != oldObject.?spec)
