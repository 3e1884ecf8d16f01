spec:
  rollout:
    steps: [{rampPercentage: 25, pauseDuration: 10m}]
  template:
    spec:
      containers:
        - name: worker
          image: orders:v3
          env:
            - {name: WORKER_TASK_QUEUES, value: orders}
            - {name: WORKER_FAIL_PERCENT, value: "80"}
