{{/* A Service's name starts with a letter and has no dot. With "-postgres", 43 makes a StatefulSet's 52. */}}
{{- define "thirty-one.fullname" -}}
{{- $name := .Release.Name | replace "." "-" }}
{{- if regexMatch "^[0-9]" $name }}
{{- $name = printf "thirty-one-%s" $name }}
{{- else if not (contains "thirty-one" $name) }}
{{- $name = printf "%s-thirty-one" $name }}
{{- end }}
{{- regexReplaceAll "-+$" (.Values.fullnameOverride | default $name | trunc 43) "" }}
{{- end }}

{{/* These two take (list $ COMPONENT). The component keeps the server's pods apart from the others. */}}
{{- define "thirty-one.selector" -}}
app.kubernetes.io/name: thirty-one
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "thirty-one.labels" -}}
{{- $ := first . -}}
{{ include "thirty-one.selector" . }}
app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $.Release.Service }}
helm.sh/chart: {{ printf "%s-%s" $.Chart.Name $.Chart.Version | replace "+" "_" | trunc 63 }}
{{- end }}

{{/* Takes (list $ COMPONENT SUFFIX). */}}
{{- define "thirty-one.metadata" -}}
name: {{ printf "%s%s" (include "thirty-one.fullname" (first .)) (last .) | quote }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "thirty-one.labels" (initial .) | nindent 2 }}
{{- end }}
