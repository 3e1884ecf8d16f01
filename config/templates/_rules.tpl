{{/* What the operator may do wherever it looks after workers. */}}
{{- define "shiftwork.workerRules" -}}
# patch is for finalizers and request annotations.
- apiGroups: [temporal.io]
  resources: [workerdeployments, connections]
  verbs: [get, list, watch, patch]
- apiGroups: [temporal.io]
  resources: [workerresourcetemplates]
  verbs: [list, watch]
- apiGroups: [temporal.io]
  resources: [workerdeployments/status, workerresourcetemplates/status, connections/status]
  verbs: [patch]
- apiGroups: [apps]
  resources: [deployments, controllerrevisions]
  verbs: [get, list, watch, create, update, delete]
# To say why a version's workers are not ready.
- apiGroups: [""]
  resources: [pods]
  verbs: [list]
# It watches only metadata, and gets the Secrets that connections and gates name.
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch]
# A gate's input.
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get]
# To let go when a namespace is deleted.
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, watch]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
{{- range .Values.workerResourceTemplate.allowedResources }}
- apiGroups: {{ toJson .apiGroups }}
  resources: {{ toJson .resources }}
  verbs: [get, list, watch, create, update, delete]
{{- end }}
{{- end }}

{{/* What it may do in its own namespace. */}}
{{- define "shiftwork.ownRules" -}}
{{- $mode := include "shiftwork.mode" . | fromJson -}}
{{- $name := include "shiftwork.name" . -}}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames:
    {{- range $mode.shards }}
    - {{ $name }}{{ .suffix }}
    {{- end }}
  verbs: [get, update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
# The namespace's UID is part of the default identity.
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get]
{{- if $mode.ownCertificate }}
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [{{ $name }}-webhook]
  verbs: [get, list, watch, update]
{{- end }}
{{- end }}

{{/* What it may do with cluster-scoped kinds. It can be empty. */}}
{{- define "shiftwork.clusterRules" -}}
{{- $mode := include "shiftwork.mode" . | fromJson -}}
{{- if not $mode.namespaces }}
- apiGroups: [temporal.io]
  resources: [clusterconnections]
  verbs: [get, list, watch, patch]
- apiGroups: [temporal.io]
  resources: [clusterconnections/status]
  verbs: [patch]
{{- end }}
{{- if or $mode.webhook $mode.secureMetrics }}
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
{{- end }}
{{- if $mode.secureMetrics }}
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
{{- end }}
{{- if $mode.webhook }}
# Its label gives KEDA's version.
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames: [scaledobjects.keda.sh]
  verbs: [get]
{{- end }}
{{- if $mode.ownCertificate }}
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  resourceNames: [{{ include "shiftwork.clusterName" . }}]
  verbs: [get, list, watch, update]
{{- end }}
{{- end }}
