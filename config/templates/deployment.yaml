{{- $mode := include "shiftwork.mode" . | fromJson -}}
{{- $taken := list -}}
{{- range $mode.shards }}
{{- if or (has .name $taken) (has (list .selector) $taken) }}{{ fail (printf "shards: %s repeats another shard's name or selector; give each its own" .name) }}{{ end }}
{{- $taken = concat $taken (list .name (list .selector)) }}
{{- $selector := printf "%s\nshiftwork.io/shard: %q" (include "shiftwork.selector" $) .name }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "shiftwork.metadata" (list $ .suffix) | nindent 2 }}
spec:
  replicas: {{ $.Values.replicas }}
  selector:
    matchLabels:
      {{- $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (fromYaml $selector) $.Values.podLabels | toYaml | nindent 8 }}
      {{- with $.Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      {{- include "shiftwork.pod" (dict "root" $ "shard" .) | nindent 6 }}
{{- if gt (int $.Values.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "shiftwork.metadata" (list $ .suffix) | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- $selector | nindent 6 }}
{{- end }}
{{- end }}
