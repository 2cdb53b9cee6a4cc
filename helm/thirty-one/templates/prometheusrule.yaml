{{- if .Values.prometheusRule.enabled }}
{{- $metadata := include "thirty-one.metadata" (list . "server" "") | fromYaml }}
{{- $_ := mergeOverwrite $metadata.labels (.Values.prometheusRule.labels | default dict) }}
{{- /* The Prometheus Operator names a job after the Service that it scrapes. */}}
{{- $ours := printf "namespace=%q, job=%q" .Release.Namespace (include "thirty-one.fullname" .) }}
{{- $waiters := mul .Values.workers (.Values.env.THIRTY_ONE_MAX_WAITERS | default 2500 | int) }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | replace "$RELEASE" $ours | replace "$MAX_WAITERS" (toString $waiters) | fromYaml | toYaml | nindent 2 }}
{{- end }}
