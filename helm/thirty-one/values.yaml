# docs/kubernetes.md describes every value.

enabled: true  # for a parent chart's `condition`

image:
  # No image is published: build one with `make image`, then push it or `kind load` it.
  repository: thirty-one
  tag: ""  # the chart's appVersion
  pullPolicy: IfNotPresent
imagePullSecrets: []
fullnameOverride: ""
commonLabels: {}

replicaCount: 2
workers: 2  # processes a pod
resources:
  requests:
    cpu: 250m
    memory: 256Mi
  limits:
    memory: 768Mi  # two workers, each with all its waiters

# Settings, PG* and OTEL_* variables that are not secret, such as THIRTY_ONE_POOL_SIZE: 4
env: {}
extraEnv: []
envFrom: []

database:
  # A Secret with the URL of your own Postgres. Without it the chart brings the one below.
  existingSecret: ""
  urlKey: url
  directUrlKey: ""  # behind PgBouncer: the key of a URL that goes straight to Postgres

apiKeys:
  # A Secret with the keys that may create games and guests, between commas. Without it anyone may.
  existingSecret: ""
  key: api-keys

adminKeys:
  # A Secret with the keys of the admin routes, between commas. Without it those routes are off.
  existingSecret: ""
  key: admin-keys

webhooks:
  # A Secret with the receiver's URL and the secret that signs. Without it no webhooks are sent.
  existingSecret: ""
  urlKey: url
  secretKey: secret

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

httpRoute:
  enabled: false
  parentRefs: []
  hostnames: []
  annotations: {}
  timeout: 61m  # for a whole response, and a stream lasts an hour
  exposeAdmin: false

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecretName: ""
  exposeAdmin: false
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
  # Who may reach the server: by default, the pods of its own namespace. With a route or an Ingress, name its proxy.
  from:
    - podSelector: {}

serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

prometheusRule:
  enabled: false
  labels: {}

grafanaDashboard:
  enabled: false
  labels: {}
  annotations: {}

prune:
  enabled: false
  schedule: "17 4 * * *"
  olderThan: 90d

serviceAccount:
  create: false
  name: ""
  annotations: {}
  automount: false  # the server never calls Kubernetes, but an extra container may

# Each field replaces that of the chart's own context, which is restricted and read-only.
podSecurityContext: {}
securityContext: {}

podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
# No zone here: the scheduler would then not spread over nodes that lack a zone label.
topologySpreadConstraints:
  - topologyKey: kubernetes.io/hostname
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
extraContainers: []
# For the certificate of the database's authority, say.
extraVolumes: []
extraVolumeMounts: []
