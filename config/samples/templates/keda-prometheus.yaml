# Scales each version on a Prometheus query. Use the metric and label names that your Prometheus has.
# A worker group has one autoscaler, so apply only one of hpa, keda-prometheus and keda-temporal.
apiVersion: temporal.io/v1alpha1
kind: WorkerResourceTemplate
metadata:
  name: keda-prometheus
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
        - type: prometheus
          metadata:
            serverAddress: http://prometheus.monitoring.svc:9090
            threshold: "10"
            query: |
              sum(temporal_approximate_backlog_count{
                temporal_namespace="__TEMPORAL_NAMESPACE__",
                temporal_worker_deployment_name="__TEMPORAL_WORKER_DEPLOYMENT_NAME__",
                temporal_worker_build_id="__TEMPORAL_WORKER_BUILD_ID__"
              })
