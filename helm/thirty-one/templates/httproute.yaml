{{- if .Values.httpRoute.enabled }}
{{- $route := .Values.httpRoute }}
{{- if not $route.parentRefs }}
{{- fail "httpRoute.enabled needs httpRoute.parentRefs, to name your Gateway" }}
{{- end }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "thirty-one.metadata" (list . "server" "") | nindent 2 }}
  {{- with $route.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  parentRefs:
    {{- toYaml $route.parentRefs | nindent 4 }}
  {{- with $route.hostnames }}
  hostnames:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  rules:
    - matches:
        {{- range $path, $type := include "thirty-one.publicPaths" (list . $route.exposeAdmin) | fromYaml }}
        - path:
            type: {{ eq $type "Prefix" | ternary "PathPrefix" "Exact" }}
            value: {{ $path }}
        {{- end }}
      backendRefs:
        - name: {{ include "thirty-one.fullname" . | quote }}
          port: {{ .Values.service.port }}
      {{- with $route.timeout }}
      timeouts:
        request: {{ . }}
      {{- end }}
{{- end }}
