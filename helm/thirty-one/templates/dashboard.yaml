{{- if .Values.grafanaDashboard.enabled }}
{{- $dashboard := .Values.grafanaDashboard }}
{{- $metadata := include "thirty-one.metadata" (list . "server" "-dashboard") | fromYaml }}
{{- $_ := mergeOverwrite $metadata.labels (dict "grafana_dashboard" "1") ($dashboard.labels | default dict) }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- toYaml $metadata | nindent 2 }}
  {{- with $dashboard.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  thirty-one.json: |
    {{- .Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
