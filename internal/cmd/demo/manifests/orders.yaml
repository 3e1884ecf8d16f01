apiVersion: temporal.io/v1alpha1
kind: WorkerDeployment
metadata:
  name: orders
spec:
  workerOptions:
    connectionRef:
      name: temporal
    temporalNamespace: default
  rollout:
    strategy: Progressive
    steps:
      - rampPercentage: 25
        pauseDuration: 4s
      - rampPercentage: 50
        pauseDuration: 4s
  sunset:
    scaledownDelay: 1s
    deleteDelay: 1s
  template:
    spec:
      containers:
        - name: worker
          image: orders:v1
          env:
            - name: WORKER_TASK_QUEUES
              value: orders
