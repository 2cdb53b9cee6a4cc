{{- if .Values.serviceAccount.create }}
{{- $metadata := include "thirty-one.metadata" (list . "server" "") | fromYaml }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- set $metadata "name" (include "thirty-one.serviceAccountName" .) | toYaml | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- else if .Values.serviceAccount.annotations }}
{{- fail "serviceAccount.annotations needs serviceAccount.create" }}
{{- end }}
