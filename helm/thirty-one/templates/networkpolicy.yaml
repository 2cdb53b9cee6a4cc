{{- if .Values.networkPolicy.enabled }}
{{- if and (include "thirty-one.proxied" .) (eq (toJson .Values.networkPolicy.from) "[{\"podSelector\":{}}]") }}
{{- fail "networkPolicy.from must name the pods of your gateway or ingress controller, or nobody could play" }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "thirty-one.metadata" (list . "server" "") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "thirty-one.selector" (list . "server") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: 8031
      from:
        - podSelector:
            matchLabels:
              {{- include "thirty-one.selector" (list . "test") | nindent 14 }}
        {{- with .Values.networkPolicy.from }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}
