apiVersion: v1
kind: Pod
metadata:
  {{- include "thirty-one.metadata" (list . "test" "-test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "thirty-one.pod" . | nindent 2 }}
  restartPolicy: Never
  activeDeadlineSeconds: 280
  containers:
    - name: play
      {{- include "thirty-one.container" . | nindent 6 }}
      command:
        - python3
        - -c
        - |
          {{- .Files.Get "files/play.py" | trim | nindent 10 }}
        - http://{{ include "thirty-one.fullname" . }}:{{ .Values.service.port }}
      {{- with .Values.apiKeys.existingSecret }}
      env:
        {{- include "thirty-one.fromSecret" (list "THIRTY_ONE_API_KEYS" . $.Values.apiKeys.key) | nindent 8 }}
      {{- end }}
      resources:
        {{- include "thirty-one.choreResources" . | nindent 8 }}
  volumes:
    {{- include "thirty-one.volumes" . | nindent 4 }}
