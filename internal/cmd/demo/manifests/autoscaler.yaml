apiVersion: temporal.io/v1alpha1
kind: WorkerResourceTemplate
metadata:
  name: hpa
spec:
  workerDeploymentRef:
    name: orders
  template:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec:
      scaleTargetRef: {}
      minReplicas: 1
      maxReplicas: 10
