{{- if not .Values.database.existingSecret }}
apiVersion: v1
kind: Service
metadata:
  {{- include "thirty-one.metadata" (list . "postgres" "-postgres") | nindent 2 }}
spec:
  selector:
    {{- include "thirty-one.selector" (list . "postgres") | nindent 4 }}
  ports:
    - name: postgres
      port: 5432
      targetPort: postgres
{{- end }}
