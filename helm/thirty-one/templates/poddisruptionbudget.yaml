apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "thirty-one.metadata" (list . "server" "") | nindent 2 }}
spec:
  maxUnavailable: {{ .Values.podDisruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow  # or a database outage would block every node's drain
  selector:
    matchLabels:
      {{- include "thirty-one.selector" (list . "server") | nindent 6 }}
