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

{{/* Such as /cards, or empty. */}}
{{- define "thirty-one.pathPrefix" -}}
{{ .Values.env.SCRIPT_NAME | default "" | trimSuffix "/" }}
{{- end }}

{{/* Not empty if the chart puts a gateway or an ingress controller in front of the server. */}}
{{- define "thirty-one.proxied" -}}
{{ if or .Values.httpRoute.enabled .Values.ingress.enabled }}true{{ end }}
{{- end }}

{{/* These two take (list $ COMPONENT). The component keeps the server's pods apart from the others. */}}
{{- define "thirty-one.selector" -}}
app.kubernetes.io/name: thirty-one
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "thirty-one.labels" -}}
{{- $ := first . }}
{{- $labels := include "thirty-one.selector" . | fromYaml }}
{{- $_ := set $labels "app.kubernetes.io/managed-by" $.Release.Service }}
{{- range $value := list "commonLabels" "podLabels" }}
{{- range $name, $_ := get $.Values $value | default dict }}
{{- if hasKey $labels $name }}
{{- fail (printf "%s must not set %s: the chart finds its objects by that label" $value $name) }}
{{- end }}
{{- end }}
{{- end }}
{{- $chart := printf "%s-%s" $.Chart.Name $.Chart.Version | replace "+" "_" | trunc 63 }}
{{- $versions := dict "app.kubernetes.io/version" $.Chart.AppVersion "helm.sh/chart" $chart }}
{{- mergeOverwrite $labels $versions ($.Values.commonLabels | default dict) | toYaml }}
{{- end }}

{{/* For the pods of our own image. Takes (list $ COMPONENT). */}}
{{- define "thirty-one.podLabels" -}}
{{- $labels := include "thirty-one.labels" . | fromYaml }}
{{- mergeOverwrite $labels ((first .).Values.podLabels | default dict) | toYaml }}
{{- end }}

{{/* Takes (list $ COMPONENT SUFFIX). */}}
{{- define "thirty-one.metadata" -}}
name: {{ printf "%s%s" (include "thirty-one.fullname" (first .)) (last .) | quote }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "thirty-one.labels" (initial .) | nindent 2 }}
{{- end }}
