apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "thirty-one.metadata" (list . "server" "") | nindent 2 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicaCount }}
  {{- end }}
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      {{- include "thirty-one.selector" (list . "server") | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "thirty-one.labels" (list . "server") | nindent 8 }}
      annotations:
        {{- $logs := dict "kubectl.kubernetes.io/default-container" "server" }}
        {{- toYaml (merge (dict) .Values.podAnnotations $logs) | nindent 8 }}
    spec:
      {{- include "thirty-one.pod" . | nindent 6 }}
      {{- with .Values.affinity }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      terminationGracePeriodSeconds: 30
      initContainers:
        - name: migrate
          {{- include "thirty-one.container" . | nindent 10 }}
          args: [migrate, --wait, "300"]
          env:
            {{- include "thirty-one.databaseEnv" . | nindent 12 }}
          resources:
            {{- include "thirty-one.choreResources" . | nindent 12 }}
      containers:
        - name: server
          {{- include "thirty-one.container" . | nindent 10 }}
          args: [serve, --no-migrate, --host, 0.0.0.0, --port, "8031", --workers, {{ .Values.workers | quote }}]
          env:
            {{- include "thirty-one.serverEnv" . | nindent 12 }}
          ports:
            - name: http
              containerPort: 8031
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 6
            timeoutSeconds: 6  # it may take 5 seconds to give up on the database
            failureThreshold: 3
          lifecycle:
            preStop:
              # SIGTERM closes the port at once, so first let every proxy learn that the pod is going.
              exec:
                command: [sleep, "10"]
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
      volumes:
        {{- include "thirty-one.volumes" . | nindent 8 }}
