{{/* The operator's arguments. Like the next, it takes the root and a shard. */}}
{{- define "shiftwork.args" -}}
{{- $v := .root.Values -}}
{{- $mode := include "shiftwork.mode" .root | fromJson -}}
{{- $name := include "shiftwork.name" .root -}}
- --config=/etc/shiftwork/config/config.yaml
- --leader-elect
- --leader-election-id={{ $name }}{{ .shard.suffix }}
- --zap-log-level={{ $v.logLevel }}
- --temporal-read-budget={{ $v.temporalBudget.reads }}
- --temporal-write-budget={{ $v.temporalBudget.writes }}
- --temporal-visibility-budget={{ $v.temporalBudget.visibility }}
{{- with $v.identity }}
- {{ printf "--identity=%s" . | quote }}
{{- end }}
{{- with $mode.namespaces }}
- --watch-namespaces={{ join "," . }}
{{- end }}
{{- with .shard.selector }}
- {{ printf "--shard-selector=%s" . | quote }}
{{- end }}
- --health-probe-bind-address=:8081
- --metrics-bind-address={{ if $mode.metrics }}:{{ $v.metrics.port }}{{ else }}0{{ end }}
{{- if $mode.secureMetrics }}
- --metrics-secure
{{- if $v.metrics.certificateSecret }}
- --metrics-cert-dir=/etc/shiftwork/metrics
{{- end }}
{{- end }}
{{- if $mode.webhook }}
- --webhook-bind-address=:{{ $v.webhook.port }}
{{- if $mode.ownCertificate }}
- --webhook-secret={{ $name }}-webhook
- --webhook-configuration={{ include "shiftwork.clusterName" .root }}
{{- else }}
- --webhook-cert-dir=/etc/shiftwork/webhook
{{- end }}
{{- end }}
{{- range $v.extraArgs }}
- {{ quote . }}
{{- end }}
{{- end }}

{{- define "shiftwork.pod" -}}
{{- $root := .root -}}
{{- $v := $root.Values -}}
{{- $mode := include "shiftwork.mode" $root | fromJson -}}
{{- $certificates := dict -}}
{{- if and $mode.webhook $v.webhook.certificateSecret }}{{ $_ := set $certificates "webhook" $v.webhook.certificateSecret }}{{ end -}}
{{- if and $mode.secureMetrics $v.metrics.certificateSecret }}{{ $_ := set $certificates "metrics" $v.metrics.certificateSecret }}{{ end -}}
{{- $init := $v.extraInitContainers -}}
{{- range $v.plugins -}}
{{- if and .image (ne (toString .delivery) "ImageVolume") -}}
{{- $init = append $init (dict
  "name" (printf "plugin-%s" .name) "image" .image
  "command" (list "cp" .path (printf "/plugins/%s/" .name))
  "volumeMounts" (list (dict "name" (printf "plugin-%s" .name) "mountPath" (printf "/plugins/%s" .name)))
  "securityContext" $v.securityContext "resources" $v.resources) -}}
{{- end -}}
{{- end -}}
serviceAccountName: {{ include "shiftwork.name" $root }}
{{- range $key, $value := dict "securityContext" $v.podSecurityContext "imagePullSecrets" $v.imagePullSecrets "priorityClassName" $v.priorityClassName "nodeSelector" $v.nodeSelector "tolerations" $v.tolerations "affinity" $v.affinity "initContainers" $init }}
{{- with $value }}
{{ dict $key . | toYaml }}
{{- end }}
{{- end }}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels:
        {{- include "shiftwork.selector" $root | nindent 8 }}
        shiftwork.io/shard: {{ quote .shard.name }}
containers:
  - name: operator
    image: "{{ $v.image.repository }}{{ with $v.image.digest }}@{{ . }}{{ else }}:{{ $v.image.tag | default $root.Chart.AppVersion }}{{ end }}"
    imagePullPolicy: {{ $v.image.pullPolicy }}
    args:
      {{- include "shiftwork.args" . | nindent 6 }}
    env:
      - name: CONTROLLER_IDENTITY
        value: {{ $root.Release.Name }}/{{ $root.Release.Namespace }}
      - name: POD_NAMESPACE
        valueFrom:
          fieldRef:
            fieldPath: metadata.namespace
      {{- with $v.extraEnv }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
    ports:
      - {name: probes, containerPort: 8081}
      {{- if $mode.metrics }}
      - {name: metrics, containerPort: {{ $v.metrics.port }}}
      {{- end }}
      {{- if $mode.webhook }}
      - {name: webhook, containerPort: {{ $v.webhook.port }}}
      {{- end }}
    livenessProbe:
      httpGet: {path: /healthz, port: probes}
      timeoutSeconds: 5
      failureThreshold: 6
    readinessProbe:
      httpGet: {path: /readyz, port: probes}
      timeoutSeconds: 5
      periodSeconds: 5
    {{- if $mode.webhook }}
    # The webhook answers until the Pod has left its Service.
    lifecycle:
      preStop:
        sleep: {seconds: 5}
    {{- end }}
    {{- dict "resources" $v.resources "securityContext" $v.securityContext | toYaml | nindent 4 }}
    volumeMounts:
      - {name: config, mountPath: /etc/shiftwork/config, readOnly: true}
      - {name: tmp, mountPath: /tmp}
      {{- range $use, $_ := $certificates }}
      - {name: {{ $use }}-certificate, mountPath: /etc/shiftwork/{{ $use }}, readOnly: true}
      {{- end }}
      {{- range $v.plugins }}
      {{- if .image }}
      - {name: plugin-{{ .name }}, mountPath: /plugins/{{ .name }}, readOnly: true}
      {{- end }}
      {{- end }}
      {{- with $v.extraVolumeMounts }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
volumes:
  - name: config
    configMap: {name: {{ include "shiftwork.name" $root }}}
  # For the plugins' sockets.
  - name: tmp
    emptyDir: {sizeLimit: 64Mi}
  {{- range $use, $secret := $certificates }}
  - name: {{ $use }}-certificate
    secret: {secretName: {{ quote $secret }}}
  {{- end }}
  {{- range $v.plugins }}
  {{- if .image }}
  - name: plugin-{{ .name }}
    {{- if eq (toString .delivery) "ImageVolume" }}
    image: {reference: {{ quote .image }}}
    {{- else }}
    emptyDir: {}
    {{- end }}
  {{- end }}
  {{- end }}
  {{- with $v.extraVolumes }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}
