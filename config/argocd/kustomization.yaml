# Adds the health check to the argocd-cm of the kustomization that lists this folder under components.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: argocd-cm
    behavior: merge
    options:
      disableNameSuffixHash: true
    files:
      - resource.customizations.health.temporal.io_WorkerDeployment=health.lua
      - resource.customizations.health.temporal.io_WorkerResourceTemplate=health.lua
