# Lets a node drain evict only one of each version's Pods at a time.
apiVersion: temporal.io/v1alpha1
kind: WorkerResourceTemplate
metadata:
  name: pdb
spec:
  workerDeploymentRef:
    name: helloworld
  template:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    spec:
      maxUnavailable: 1
      selector:
        matchLabels: {} # becomes each version's labels
