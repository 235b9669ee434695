# The library's configuration under Compose. docs/configuration.md lists every key.
# The containers' user must be able to read this file, so passwords go in ../secrets.env.

cameras:
  door:
    url: rtsp://door-camera.example/stream
    user: viewer
    password: ${DOOR_PASSWORD}

# `forget` and the web page find Redis by this key too.
redis: ${REDIS_URL}
