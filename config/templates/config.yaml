{{- $plugins := list -}}
{{- $names := list -}}
{{- range .Values.plugins -}}
{{- if has .name $names }}{{ fail (printf "plugins: the name %s is used twice; rename one" .name) }}{{ end -}}
{{- $names = append $names .name -}}
{{- $entry := omit . "image" "delivery" -}}
{{- if .image -}}
{{- $inVolume := ternary (clean .path) (printf "/%s" (base .path)) (eq (toString .delivery) "ImageVolume") -}}
{{- $_ := set $entry "path" (printf "/plugins/%s%s" .name $inVolume) -}}
{{- end -}}
{{- $plugins = append $plugins $entry -}}
{{- end -}}
# The operator follows this file, so an edit restarts no Pod.
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "shiftwork.metadata" (list . "") | nindent 2 }}
data:
  config.yaml: |
    {{- dict "plugins" $plugins "allowedResources" .Values.workerResourceTemplate.allowedResources | toYaml | nindent 4 }}
