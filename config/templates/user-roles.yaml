{{- if and .Values.rbac.aggregateRoles (not .Values.namespaced) }}
{{- range $role, $verbs := dict "view" "get, list, watch" "edit" "create, update, patch, delete, deletecollection" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "shiftwork.clusterName" $ }}:{{ $role }}
  labels:
    {{- include "shiftwork.labels" $ | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
  - apiGroups: [temporal.io]
    resources: [workerdeployments, workerresourcetemplates, connections]
    verbs: [{{ $verbs }}]
{{- end }}
{{- end }}
