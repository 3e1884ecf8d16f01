{{- $mode := include "shiftwork.mode" . | fromJson -}}
{{- $metrics := .Values.metrics -}}
{{- if and (not $mode.metrics) (or $metrics.serviceMonitor $metrics.prometheusRule $metrics.dashboard) }}
{{- fail "metrics are off, so there is nothing to monitor; set metrics.enabled=true, and with namespaced also metrics.secure=false" }}
{{- end }}
{{- if $mode.metrics }}
apiVersion: v1
kind: Service
metadata:
  {{- include "shiftwork.metadata" (list . "-metrics") | nindent 2 }}
    app.kubernetes.io/component: metrics
spec:
  selector:
    {{- include "shiftwork.selector" . | nindent 4 }}
  ports:
    - {name: metrics, port: {{ $metrics.port }}, targetPort: metrics}
{{- end }}
{{- if $mode.secureMetrics }}
{{- $reader := printf "%s:metrics-reader" (include "shiftwork.clusterName" .) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $reader }}
  labels:
    {{- include "shiftwork.labels" . | nindent 4 }}
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
{{- with $metrics.readers }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $reader }}
  labels:
    {{- include "shiftwork.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ quote $reader }}}
subjects:
  {{- range . }}
  - {kind: ServiceAccount, name: {{ quote .name }}, namespace: {{ quote .namespace }}}
  {{- end }}
{{- end }}
{{- end }}
{{- if $metrics.serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "shiftwork.metadata" (list . "") | nindent 2 }}
    {{- with $metrics.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels:
      {{- include "shiftwork.selector" . | nindent 6 }}
      app.kubernetes.io/component: metrics
  endpoints:
    - port: metrics
      {{- if $mode.secureMetrics }}
      scheme: https
      bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
      tlsConfig:
        {{- with $metrics.certificateSecret }}
        serverName: {{ include "shiftwork.name" $ }}-metrics.{{ $.Release.Namespace }}.svc
        ca:
          secret: {name: {{ quote . }}, key: ca.crt}
        {{- else }}
        insecureSkipVerify: true
        {{- end }}
      {{- end }}
{{- end }}
{{- if $metrics.prometheusRule }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "shiftwork.metadata" (list . "") | nindent 2 }}
    {{- with $metrics.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  {{- .Files.Get "monitoring/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if $metrics.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "shiftwork.metadata" (list . "-dashboard") | nindent 2 }}
    grafana_dashboard: "1"
data:
  shiftwork.json: {{ .Files.Get "monitoring/dashboard.json" | quote }}
{{- end }}
