metadata:
  labels: {app: rich}
  annotations: {a: "x<y&z"}
spec:
  initContainers:
    - {name: init, image: "init:1"}
    - {name: native, image: "n:1", restartPolicy: Always}
  volumes:
    - {name: s, emptyDir: {}}
  containers:
    - name: worker
      image: worker:v2
      ports: [{containerPort: 80, protocol: TCP}]
      readinessProbe: {httpGet: {port: 80}}
      livenessProbe: {grpc: {port: 81, service: ""}}
      resources:
        requests: {cpu: "0.5", memory: 1024Mi}
      volumeMounts: [{name: s, mountPath: /s}]
      env:
        - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: REF, value: $(TEMPORAL_NAMESPACE)}
    - name: side
      image: side:1
      env:
        - {name: WORKER_NEVER_POLLS, value: "true"}
