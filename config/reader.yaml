# A host that reads cameras for a library elsewhere:
#   streamproc watch --reader-only --config config/reader.yaml
# Its workers can take the same file:
#   streamproc-worker --config config/reader.yaml

redis: redis://:${REDIS_PASSWORD}@192.168.1.10:6379
metrics: 127.0.0.1:9464

cameras:
  warehouse:
    url: rtsps://192.168.2.30:322/live
    user: viewer
    password: ${WAREHOUSE_PASSWORD}
