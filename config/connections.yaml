# Home Assistant over MQTT, and two webhooks. docs/connections.md explains every key.
#
#   export MQTT_PASSWORD=... STRANGER_SECRET=whsec_... ADA_SECRET=whsec_...
#   streamproc watch --config config/connections.yaml

cameras:
  door: rtsp://door.home.arpa/stream

mqtt:
  url: mqtt://homeassistant.home.arpa
  user: streamproc
  password: ${MQTT_PASSWORD}
  cooldown: 30

webhooks:
  # Strangers at the door, with a picture, at most once in five minutes.
  - url: https://n8n.home.arpa/webhook/stranger
    secret: ${STRANGER_SECRET}
    cameras: [door]
    events: [stranger]
    cooldown: 300
    pictures: true

  # When Ada comes and goes.
  - url: https://n8n.home.arpa/webhook/ada
    secret: ${ADA_SECRET}
    people: [Ada]
    events: [named, ended]
