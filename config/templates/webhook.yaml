{{- $mode := include "shiftwork.mode" . | fromJson -}}
{{- $webhook := .Values.webhook -}}
{{- if $mode.webhook }}
{{- if and $webhook.caBundle $mode.ownCertificate }}{{ fail "webhook.caBundle goes with webhook.certificateSecret; set both, or neither" }}{{ end }}
apiVersion: v1
kind: Service
metadata:
  {{- include "shiftwork.metadata" (list . "-webhook") | nindent 2 }}
spec:
  selector:
    {{- include "shiftwork.selector" . | nindent 4 }}
  ports:
    - {name: webhook, port: {{ $webhook.port }}, targetPort: webhook}
{{- if $mode.ownCertificate }}
---
# The operator fills this in. Since it exists, the operator needs no right to create Secrets.
apiVersion: v1
kind: Secret
metadata:
  {{- include "shiftwork.metadata" (list . "-webhook") | nindent 2 }}
{{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ include "shiftwork.clusterName" . }}
  labels:
    {{- include "shiftwork.labels" . | nindent 4 }}
  {{- with $webhook.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
webhooks:
  - name: validate.shiftwork.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: {{ $webhook.failurePolicy }}
    timeoutSeconds: 10
    clientConfig:
      service:
        name: {{ include "shiftwork.name" . }}-webhook
        namespace: {{ quote .Release.Namespace }}
        port: {{ $webhook.port }}
        path: /validate
      {{- with $webhook.caBundle }}
      caBundle: {{ b64enc . }}
      {{- end }}
    rules:
      - apiGroups: [temporal.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [workerdeployments, workerresourcetemplates]
        scope: Namespaced
    # So finalizers, requests and deletions go through while the webhook is down.
    matchConditions:
      - name: asks-for-something-new
        expression: oldObject == null || (!has(oldObject.metadata.deletionTimestamp) && object.?spec != oldObject.?spec)
    {{- with $mode.namespaces }}
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson . }}}
    {{- end }}
{{- end }}
