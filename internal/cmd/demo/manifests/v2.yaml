spec:
  transformers:
    - name: sidecar
      parameters: {name: logs, image: "log-agent:1"}
  template:
    spec:
      containers:
        - name: worker
          image: orders:v2
          env: [{name: WORKER_TASK_QUEUES, value: orders}]
