# What each Connection makes of the same Pod. Running Pods are compared with
# this, so a change to an entry would restart them when the operator is upgraded.
plain:
  connection: {hostPort: "temporal:7233"}
  pod:
    containers:
      - name: worker
        env:
          - {name: TEMPORAL_ADDRESS, value: "temporal:7233"}
          - {name: TEMPORAL_WORKER_BUILD_ID, value: v1}
        volumeMounts:
          - {name: scratch, mountPath: /scratch}
    volumes:
      - {name: scratch}

TLS alone:
  connection: {hostPort: "temporal:7233", tls: {}}
  pod: &tls
    containers:
      - name: worker
        env:
          - {name: TEMPORAL_ADDRESS, value: "temporal:7233"}
          - {name: TEMPORAL_TLS, value: "true"}
          - {name: TEMPORAL_WORKER_BUILD_ID, value: v1}
        volumeMounts:
          - {name: scratch, mountPath: /scratch}
    volumes:
      - {name: scratch}

credentials for the operator alone:
  connection:
    hostPort: temporal:7233
    operatorCredentials:
      apiKeySecretRef: {name: operator, key: key}
  pod: *tls

API key:
  connection:
    hostPort: temporal:7233
    apiKeySecretRef: {name: cloud, key: key}
    tls: {serverName: temporal.test}
  pod:
    containers:
      - name: worker
        env:
          - {name: TEMPORAL_ADDRESS, value: "temporal:7233"}
          - {name: TEMPORAL_TLS, value: "true"}
          - {name: TEMPORAL_API_KEY, valueFrom: {secretKeyRef: {name: cloud, key: key}}}
          - {name: TEMPORAL_TLS_SERVER_NAME, value: temporal.test}
          - {name: TEMPORAL_WORKER_BUILD_ID, value: v1}
        volumeMounts:
          - {name: scratch, mountPath: /scratch}
    volumes:
      - {name: scratch}

mutual TLS:
  connection:
    hostPort: temporal:7233
    mutualTLSSecretRef: {name: client}
    tls:
      serverName: temporal.test
      caCertSecretRef: {name: ca, key: root.pem}
  pod:
    containers:
      - name: worker
        env:
          - {name: TEMPORAL_ADDRESS, value: "temporal:7233"}
          - {name: TEMPORAL_TLS, value: "true"}
          - {name: TEMPORAL_TLS_CLIENT_CERT_PATH, value: /etc/temporal/tls/tls.crt}
          - {name: TEMPORAL_TLS_CLIENT_KEY_PATH, value: /etc/temporal/tls/tls.key}
          - {name: TEMPORAL_TLS_SERVER_NAME, value: temporal.test}
          - {name: TEMPORAL_TLS_SERVER_CA_CERT_PATH, value: /etc/temporal/ca/ca.crt}
          - {name: TEMPORAL_WORKER_BUILD_ID, value: v1}
        volumeMounts:
          - {name: scratch, mountPath: /scratch}
          - {name: temporal-tls, mountPath: /etc/temporal/tls, readOnly: true}
          - {name: temporal-ca, mountPath: /etc/temporal/ca, readOnly: true}
    volumes:
      - {name: scratch}
      - {name: temporal-tls, secret: {secretName: client}}
      - {name: temporal-ca, secret: {secretName: ca, items: [{key: root.pem, path: ca.crt}]}}
