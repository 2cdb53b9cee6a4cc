# docs/kubernetes.md describes every value.

image:
  # No image is published: build one with `make image`, then push it or `kind load` it.
  repository: thirty-one
  tag: ""  # the chart's appVersion
  pullPolicy: IfNotPresent
imagePullSecrets: []
fullnameOverride: ""

replicaCount: 2
workers: 2  # processes a pod
resources:
  requests:
    cpu: 250m
    memory: 256Mi
  limits:
    memory: 768Mi  # two workers, each with all its waiters

# The server's settings that are not secret, such as THIRTY_ONE_TRUSTED_PROXIES: 10.244.0.0/16
env: {}

database:
  # A Secret with the URL of your own Postgres. Without it the chart brings the one below.
  existingSecret: ""
  urlKey: url
  directUrlKey: ""  # behind PgBouncer: the key of a URL that goes straight to Postgres

apiKeys:
  # A Secret with the keys that may create games, between commas. Without it anyone may.
  existingSecret: ""
  key: api-keys

# For trying the chart out: one pod, no backup.
postgres:
  image: postgres:17-trixie
  storage: 2Gi
  storageClassName: ""  # the cluster's default
  resources:
    requests:
      cpu: 100m
      memory: 256Mi
    limits:
      memory: 1Gi

service:
  type: ClusterIP
  port: 80
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecretName: ""
  # Streams must not be buffered, and a long poll is silent for 50 seconds.
  annotations:
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "70"

autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 6
  targetCPUUtilizationPercentage: 80

podDisruptionBudget:
  maxUnavailable: 1

networkPolicy:
  enabled: false
  # Who may reach the server: by default, the pods of its own namespace.
  from:
    - podSelector: {}

serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

prune:
  enabled: false
  schedule: "17 4 * * *"
  olderThan: 90d

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
# For the certificate of the database's authority, say.
extraVolumes: []
extraVolumeMounts: []
