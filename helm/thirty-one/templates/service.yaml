apiVersion: v1
kind: Service
metadata:
  {{- include "thirty-one.metadata" (list . "server" "") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  {{- if eq .Values.service.type "LoadBalancer" }}
  externalTrafficPolicy: Local  # keeps the client's address, which the rate limits count by
  {{- end }}
  selector:
    {{- include "thirty-one.selector" (list . "server") | nindent 4 }}
  ports:
    - name: http
      port: {{ .Values.service.port }}
      targetPort: http
