{{- $mode := include "shiftwork.mode" . | fromJson -}}
{{- $name := include "shiftwork.clusterName" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "shiftwork.metadata" (list . "") | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
{{- include "shiftwork.grant" (dict "root" . "name" (include "shiftwork.name" .) "namespace" .Release.Namespace "rules" (include "shiftwork.ownRules" .)) }}
{{- range $mode.namespaces | default (list "") }}
{{- include "shiftwork.grant" (dict "root" $ "name" (printf "%s:workers" $name) "namespace" . "rules" (include "shiftwork.workerRules" $)) }}
{{- end }}
{{- with include "shiftwork.clusterRules" . }}
{{- include "shiftwork.grant" (dict "root" $ "name" (printf "%s:cluster" $name) "namespace" "" "rules" .) }}
{{- end }}
