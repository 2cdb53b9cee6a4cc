{{- if not .Values.database.existingSecret }}
{{- $kept := lookup "v1" "Secret" .Release.Namespace (printf "%s-postgres" (include "thirty-one.fullname" .)) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "thirty-one.metadata" (list . "postgres" "-postgres") | nindent 2 }}
  annotations:
    helm.sh/resource-policy: keep  # the volume outlives the release, and opens only to this password
# `helm template` cannot look the password up. Applying its new one must fail, not lock the server out.
immutable: true
data:
  password: {{ dig "data" "password" (randAlphaNum 32 | b64enc) $kept | quote }}
{{- end }}
