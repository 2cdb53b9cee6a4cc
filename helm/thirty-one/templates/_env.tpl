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

{{- define "thirty-one.apiKeysEnv" -}}
{{- with .Values.apiKeys.existingSecret -}}
{{ include "thirty-one.fromSecret" (list "THIRTY_ONE_API_KEYS" . $.Values.apiKeys.key) }}
{{- end }}
{{- end }}

{{- define "thirty-one.settingsEnv" -}}
{{ include "thirty-one.databaseEnv" . }}
{{- with .Values.database.directUrlKey }}
{{- $secret := required "database.directUrlKey needs database.existingSecret" $.Values.database.existingSecret }}
{{ include "thirty-one.fromSecret" (list "THIRTY_ONE_DIRECT_DATABASE_URL" $secret .) }}
{{- end }}
{{ include "thirty-one.apiKeysEnv" . }}
{{- with .Values.adminKeys.existingSecret }}
{{ include "thirty-one.fromSecret" (list "THIRTY_ONE_ADMIN_KEYS" . $.Values.adminKeys.key) }}
{{- end }}
{{- with .Values.webhooks.existingSecret }}
{{ include "thirty-one.fromSecret" (list "THIRTY_ONE_WEBHOOK_URL" . $.Values.webhooks.urlKey) }}
{{ include "thirty-one.fromSecret" (list "THIRTY_ONE_WEBHOOK_SECRET" . $.Values.webhooks.secretKey) }}
{{- end }}
{{- /* Through any other type of Service, clients could connect without the proxy and name any address. */}}
{{- if and (include "thirty-one.proxied" .) (eq .Values.service.type "ClusterIP") (not (hasKey .Values.env "THIRTY_ONE_BEHIND_PROXY")) }}
- name: THIRTY_ONE_BEHIND_PROXY
  value: "on"
{{- end }}
{{- if hasKey .Values.env "PGPASSWORD" }}
{{- fail "env.PGPASSWORD would be readable in the Deployment: take it from a Secret, with extraEnv" }}
{{- end }}
{{- range $name, $value := .Values.env }}
- name: {{ $name }}
  {{- if kindIs "slice" $value }}
  value: {{ join "," $value | quote }}
  {{- else }}
  {{- /* toString would print a million as 1e+06. */}}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
  {{- end }}
{{- end }}
{{- end }}

{{/*
The same for `serve`, `migrate` and `prune`. Each checks that the settings fit together, so each must see all of them.
extraEnv comes first, so that a value in `env` can refer to it as $(NAME).
*/}}
{{- define "thirty-one.env" -}}
{{- $all := concat (.Values.extraEnv | default list) (include "thirty-one.settingsEnv" . | fromYamlArray) }}
{{- $seen := dict }}
{{- range $all }}
{{- if hasKey $seen .name }}
{{- fail (printf "%s is set twice: remove it from extraEnv, or from the other value that sets it" .name) }}
{{- end }}
{{- $_ := set $seen .name true }}
{{- end }}
{{- toYaml $all }}
{{- end }}
