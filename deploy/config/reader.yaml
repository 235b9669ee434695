# The cameras of the optional reader. Their names must differ from those in streamproc.yaml.

cameras:
  garden:
    url: rtsp://garden-camera.example/stream
    user: viewer
    password: ${GARDEN_PASSWORD}

redis: ${REDIS_URL}
