# Scales each version on its own backlog, read straight from Temporal. Needs KEDA 2.20 or later.
# A worker group has one autoscaler, so apply only one of hpa, keda-prometheus and keda-temporal.
apiVersion: temporal.io/v1alpha1
kind: WorkerResourceTemplate
metadata:
  name: keda-temporal
spec:
  workerDeploymentRef:
    name: helloworld
  template:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    spec:
      scaleTargetRef: {}
      minReplicaCount: 1
      maxReplicaCount: 10
      triggers:
        - type: temporal
          metadata: # gains namespace, workerDeploymentName and workerDeploymentBuildId
            endpoint: temporal-frontend.temporal.svc:7233
            taskQueue: helloworld
            targetQueueSize: "10"
