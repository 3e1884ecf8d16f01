apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - bases/temporal.io_clusterconnections.yaml
  - bases/temporal.io_connections.yaml
  - bases/temporal.io_workerdeployments.yaml
  - bases/temporal.io_workerresourcetemplates.yaml
