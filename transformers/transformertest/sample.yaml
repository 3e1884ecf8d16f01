apiVersion: temporal.io/v1alpha1
kind: WorkerDeployment
metadata:
  name: orders
  namespace: shop
  labels:
    team: payments
spec:
  replicas: 2
  workerOptions:
    connectionRef:
      name: temporal
    temporalNamespace: orders
  rollout:
    strategy: AllAtOnce
  template:
    metadata:
      labels:
        app: orders
    spec:
      serviceAccountName: orders
      containers:
        - name: worker
          image: example.com/shop/orders:1.4.2
          env:
            - name: LOG_LEVEL
              value: info
          ports:
            - name: metrics
              containerPort: 9090
          readinessProbe:
            httpGet:
              path: /ready
              port: metrics
          resources:
            requests:
              cpu: 250m
              memory: 256Mi
            limits:
              memory: 256Mi
          volumeMounts:
            - name: scratch
              mountPath: /tmp
      volumes:
        - name: scratch
          emptyDir: {}
