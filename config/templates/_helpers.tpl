{{/* The start of the names in the release's namespace. It leaves room for a shard's name. */}}
{{- define "shiftwork.name" -}}
{{- $name := ternary .Release.Name (printf "%s-shiftwork" .Release.Name) (contains "shiftwork" .Release.Name) | replace "." "-" -}}
{{- if gt (len $name) 46 }}{{ printf "%s-%s" (trunc 37 $name) (sha256sum $name | trunc 8) }}{{ else }}{{ $name }}{{ end -}}
{{- end }}

{{/* The start of the names outside it, where releases of one name can meet. */}}
{{- define "shiftwork.clusterName" -}}
{{ include "shiftwork.name" . }}.{{ .Release.Namespace }}
{{- end }}

{{- define "shiftwork.selector" -}}
app.kubernetes.io/name: shiftwork
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "shiftwork.labels" -}}
{{ include "shiftwork.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{/* The metadata of an object in the release's namespace. It takes the root and a suffix for the name. */}}
{{- define "shiftwork.metadata" -}}
{{- $root := first . -}}
name: {{ include "shiftwork.name" $root }}{{ last . }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "shiftwork.labels" $root | nindent 2 }}
{{- end }}

{{/* What the values amount to, as JSON. */}}
{{- define "shiftwork.mode" -}}
{{- $v := .Values -}}
{{- $metrics := and $v.metrics.enabled (not (and $v.namespaced $v.metrics.secure)) -}}
{{- $webhook := and $v.webhook.enabled (not $v.namespaced) -}}
{{- $shards := list -}}
{{- range $v.shards -}}
{{- $shards = append $shards (dict "name" .name "suffix" (printf "-%s" .name) "selector" .selector) -}}
{{- end -}}
{{- dict
  "namespaces" ($v.watchNamespaces | default (ternary (list .Release.Namespace) list $v.namespaced))
  "shards" ($shards | default (list (dict "name" "all" "suffix" "" "selector" "")))
  "webhook" $webhook
  "ownCertificate" (and $webhook (not $v.webhook.certificateSecret))
  "metrics" $metrics
  "secureMetrics" (and $metrics $v.metrics.secure)
  | toJson -}}
{{- end }}

{{/* A role and its binding to the operator. It takes the root, a name, a namespace (empty for the cluster) and rules. */}}
{{- define "shiftwork.grant" -}}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) -}}
{{- range $binding := list "" "Binding" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}{{ $binding }}
metadata:
  name: {{ $.name }}
  {{- with $.namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "shiftwork.labels" $.root | nindent 4 }}
{{- if $binding }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $.name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "shiftwork.name" $.root }}
    namespace: {{ $.root.Release.Namespace | quote }}
{{- else }}
rules:
  {{- $.rules | trim | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
