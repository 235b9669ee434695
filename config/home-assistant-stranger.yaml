# For Home Assistant, not for streamproc: sends a stranger's picture to a phone that has the companion app.
# Add it to automations.yaml, and put your phone's name in place of `my_phone`.

- id: streamproc_stranger
  alias: Send a stranger's picture to my phone
  mode: queued
  triggers:
    # For one camera, put its name in place of the +.
    - trigger: mqtt
      topic: streamproc/camera/+/event
      value_template: "{{ value_json.event }}"
      payload: stranger
  actions:
    - action: notify.mobile_app_my_phone
      data:
        title: "A stranger at {{ trigger.payload_json.camera }}"
        message: "Arrived at {{ trigger.payload_json.start | timestamp_custom('%H:%M:%S') }}"
        data:
          image: "/api/image_proxy/image.{{ trigger.payload_json.camera | slugify }}_picture"
          tag: "{{ trigger.payload_json.visit }}"
          # Android would otherwise hold it back while the phone sleeps.
          priority: high
          ttl: 0
