# One version of the WorkerDeployment "orders", as temporal-worker-controller leaves it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders-${BUILD_ID}
  labels: &labels
    temporal.io/deployment-name: orders
    temporal.io/build-id: ${BUILD_ID}
  ownerReferences:
    - {apiVersion: temporal.io/v1alpha1, kind: WorkerDeployment, name: orders, uid: "${WORKER_UID}", controller: true, blockOwnerDeletion: true}
spec:
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
      annotations:
        temporal.io/pod-template-spec-hash: "${TEMPLATE_HASH}"
        temporal.io/connection-spec-hash: opaque
    spec:
      containers:
        - name: worker
          image: worker:${TAG}
          env:
            - {name: TEMPORAL_ADDRESS, value: "${ADDRESS}"}
            - {name: TEMPORAL_NAMESPACE, value: "${TEMPORAL_NAMESPACE}"}
            - {name: TEMPORAL_DEPLOYMENT_NAME, value: "${TEMPORAL_NAME}"}
            - {name: TEMPORAL_WORKER_BUILD_ID, value: "${BUILD_ID}"}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: orders-scaler-${BUILD_ID}-5e08b1bf
  labels:
    temporal.io/deployment-name: orders
    temporal.io/build-id: ${BUILD_ID}
  ownerReferences:
    - {apiVersion: temporal.io/v1alpha1, kind: WorkerResourceTemplate, name: scaler, uid: "${TEMPLATE_UID}", controller: true, blockOwnerDeletion: true}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: "orders-${BUILD_ID}"}
  minReplicas: 1
  maxReplicas: 5
