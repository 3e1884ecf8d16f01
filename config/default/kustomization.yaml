# The chart with its default values, as release shiftwork in namespace shiftwork-system.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../crd
  - namespace.yaml
  - operator.yaml
