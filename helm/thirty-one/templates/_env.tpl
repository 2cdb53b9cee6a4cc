{{/* Takes (list VARIABLE SECRET KEY). Never optional: a mistyped key must not open the server to all. */}}
{{- define "thirty-one.fromSecret" -}}
- name: {{ index . 0 }}
  valueFrom:
    secretKeyRef:
      name: {{ index . 1 | quote }}
      key: {{ index . 2 | quote }}
{{- end }}

{{- define "thirty-one.databaseEnv" -}}
{{- with .Values.database.existingSecret -}}
{{ include "thirty-one.fromSecret" (list "DATABASE_URL" . $.Values.database.urlKey) }}
{{- else -}}
{{- $postgres := printf "%s-postgres" (include "thirty-one.fullname" .) -}}
- name: DATABASE_URL
  value: postgresql://thirty_one@{{ $postgres }}:5432/thirty_one
{{ include "thirty-one.fromSecret" (list "PGPASSWORD" $postgres "password") }}
{{- end }}
{{- end }}

{{- define "thirty-one.serverEnv" -}}
{{ include "thirty-one.databaseEnv" . }}
{{- with .Values.database.directUrlKey }}
{{- $secret := required "database.directUrlKey needs database.existingSecret" $.Values.database.existingSecret }}
{{ include "thirty-one.fromSecret" (list "THIRTY_ONE_DIRECT_DATABASE_URL" $secret .) }}
{{- end }}
{{- with .Values.apiKeys.existingSecret }}
{{ include "thirty-one.fromSecret" (list "THIRTY_ONE_API_KEYS" . $.Values.apiKeys.key) }}
{{- end }}
{{- range $name, $value := .Values.env }}
- name: {{ $name }}
  value: {{ kindIs "slice" $value | ternary (join "," $value) (toString $value) | quote }}
{{- end }}
{{- end }}
