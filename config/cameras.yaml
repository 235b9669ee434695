# streamproc watch --config config/cameras.yaml
# docs/configuration.md lists every key.

cameras:
  # The URL alone is enough. ${...} comes from the environment.
  garden: rtsp://viewer:${GARDEN_PASSWORD}@192.168.1.21/stream1

  door:
    url: rtsp://192.168.1.20:554/Streaming/Channels/101
    user: viewer
    password: ${DOOR_PASSWORD}
    min_face: 30 # pixels
    ignore:
      # Shares of the picture: left, top, right, bottom. Here, the street.
      - [0, 0, 1, 0.2]
      # Or the corners of any shape. Here, a television.
      - [[0.8, 0.3], [0.95, 0.3], [0.95, 0.6], [0.8, 0.55]]
    # Opens Frigate's recording of the visit.
    link: http://frigate.local:5000/api/{camera}/start/{start}/end/{end}/clip.mp4

  desk:
    url: http://192.168.1.22:8080/video # Motion JPEG
    visit_gap: 120 # Someone who looks down for a minute has not left.

retention:
  unknown_days: 14
  named_days: never
  max_size: 20 GB
