# Scales each version on its own CPU use and backlog.
# A worker group has one autoscaler, so apply only one of hpa, keda-prometheus and keda-temporal.
apiVersion: temporal.io/v1alpha1
kind: WorkerResourceTemplate
metadata:
  name: hpa
spec:
  workerDeploymentRef:
    name: helloworld
  template:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec:
      scaleTargetRef: {} # becomes each version's Deployment
      minReplicas: 2
      maxReplicas: 10
      metrics:
        - type: Resource
          resource:
            name: cpu
            target:
              type: Utilization
              averageUtilization: 70
        # Needs a metrics adapter that serves this name.
        - type: External
          external:
            metric:
              name: temporal_approximate_backlog_count
              selector:
                matchLabels: # gains the version's deployment name, Build ID and namespace
                  task_type: Activity
            target:
              type: AverageValue
              averageValue: "10"
  overrides:
    draining:
      spec:
        minReplicas: 1
