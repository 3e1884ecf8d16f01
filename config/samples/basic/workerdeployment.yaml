# Change the image, or anything else under template, and apply again to roll out a new version.
apiVersion: temporal.io/v1alpha1
kind: WorkerDeployment
metadata:
  name: helloworld
spec:
  replicas: 2 # remove this once an autoscaler is attached
  workerOptions:
    connectionRef:
      name: temporal
    temporalNamespace: default
  rollout:
    strategy: Progressive
    steps:
      - rampPercentage: 10
        pauseDuration: 30s
      - rampPercentage: 50
        pauseDuration: 30s
  sunset:
    scaledownDelay: 1h
    deleteDelay: 24h
  template:
    spec:
      containers:
        - name: worker
          image: helloworld:v1
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
