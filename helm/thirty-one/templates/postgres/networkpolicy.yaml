{{- if and .Values.networkPolicy.enabled (not .Values.database.existingSecret) }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "thirty-one.metadata" (list . "postgres" "-postgres") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "thirty-one.selector" (list . "postgres") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: 5432
      from:
        {{- range list "server" "prune" }}
        - podSelector:
            matchLabels:
              {{- include "thirty-one.selector" (list $ .) | nindent 14 }}
        {{- end }}
{{- end }}
