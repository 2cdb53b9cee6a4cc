{{/* What every pod has, the bundled Postgres's too. */}}
{{- define "thirty-one.anyPod" -}}
enableServiceLinks: false
{{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
{{- with get $.Values $field }}
{{ $field }}:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}

{{/* What every pod of our own image has. */}}
{{- define "thirty-one.pod" -}}
{{ include "thirty-one.anyPod" . }}
automountServiceAccountToken: {{ .Values.serviceAccount.automount }}
{{- with include "thirty-one.serviceAccountName" . }}
serviceAccountName: {{ quote . }}
{{- end }}
{{- with .Values.podSecurityContext }}
securityContext:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{/* Empty for the namespace's default account. */}}
{{- define "thirty-one.serviceAccountName" -}}
{{- $account := .Values.serviceAccount }}
{{- if $account.name }}{{ $account.name }}{{ else if $account.create }}{{ include "thirty-one.fullname" . }}{{ end }}
{{- end }}

{{/* The extra containers that start first and stay running. A database proxy must be up before the migration. */}}
{{- define "thirty-one.sidecars" -}}
{{- $sidecars := list }}
{{- range .Values.extraContainers }}
{{- if eq (toString .restartPolicy) "Always" }}
{{- $sidecars = append $sidecars . }}
{{- end }}
{{- end }}
{{- with $sidecars }}{{ toYaml . }}{{ end }}
{{- end }}

{{/* A constraint without a selector would count no pods, so it gets the server's. */}}
{{- define "thirty-one.spread" -}}
{{- $servers := dict "matchLabels" (include "thirty-one.selector" (list . "server") | fromYaml) }}
{{- $constraints := list }}
{{- range .Values.topologySpreadConstraints }}
{{- $constraints = append $constraints (set (deepCopy .) "labelSelector" (.labelSelector | default $servers)) }}
{{- end }}
{{- with $constraints }}{{ toYaml . }}{{ end }}
{{- end }}

{{/* The restricted Pod Security level, and a read-only filesystem. */}}
{{- define "thirty-one.restricted" -}}
runAsNonRoot: true
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities:
  drop: [ALL]
seccompProfile:
  type: RuntimeDefault
{{- end }}

{{- define "thirty-one.imageName" -}}
{{- $tag := .Values.image.tag | default .Chart.AppVersion }}
{{- /* An unquoted tag of digits is read as a float, which would print as 1.234567e+06. */ -}}
{{ .Values.image.repository }}:{{ kindIs "string" $tag | ternary $tag (int64 $tag) }}
{{- end }}

{{/* What every container of our own image has. */}}
{{- define "thirty-one.container" -}}
image: {{ include "thirty-one.imageName" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  {{- $context := include "thirty-one.restricted" . | fromYaml }}
  {{- /* A container's field would hide the same one of its pod. */}}
  {{- range $field, $_ := .Values.podSecurityContext }}
  {{- $_ := unset $context $field }}
  {{- end }}
  {{- range $field, $value := .Values.securityContext }}
  {{- $_ := set $context $field $value }}
  {{- end }}
  {{- toYaml $context | nindent 2 }}
{{- with .Values.envFrom }}
envFrom:
  {{- toYaml . | nindent 2 }}
{{- end }}
volumeMounts:
  - name: tmp
    mountPath: /tmp
  {{- with .Values.extraVolumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- define "thirty-one.volumes" -}}
- name: tmp
  emptyDir: {}
{{- with .Values.extraVolumes }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- define "thirty-one.choreResources" -}}
requests:
  cpu: 50m
  memory: 64Mi
limits:
  memory: 256Mi
{{- end }}
