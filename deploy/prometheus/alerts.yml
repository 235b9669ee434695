# The waits outlast what streamproc heals by itself, such as a camera's restart or a minute without Redis.
groups:
  - name: streamproc-cameras
    rules:
      - alert: StreamprocCameraDown
        expr: max by (camera) (streamproc_camera_up) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.camera }} sends no pictures. The log of its reader says why."

      # A reader that stops takes its series with it, and in Compose its target too.
      - alert: StreamprocCameraNotWatched
        expr: |
          max by (camera) (max_over_time(streamproc_camera_up[1d])) unless on (camera) streamproc_camera_up
          and on () up{job="streamproc-watch"} == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Nothing reads {{ $labels.camera }}. Start its reader; if you removed it, this ends in a day."

      - alert: StreamprocCameraUnstable
        expr: |
          sum by (camera) (increase(streamproc_camera_reconnects_total[30m])) > 10
          unless on (camera) max_over_time(streamproc_camera_up[5m]) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.camera }} keeps reconnecting. Check its network and its power."

      - alert: StreamprocCameraDamaged
        expr: |
          sum by (camera) (rate(streamproc_camera_damaged_frames_total[5m]))
          / sum by (camera) (rate(streamproc_camera_frames_total[5m])) > 0.05
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Over 5% of the frames of {{ $labels.camera }} are damaged. Use TCP, and check its network."

      - alert: StreamprocReaderOverloaded
        expr: |
          sum by (camera) (rate(streamproc_camera_dropped_looks_total[5m]))
          / sum by (camera) (rate(streamproc_camera_dropped_looks_total[5m]) + rate(streamproc_camera_looks_total[5m]))
          > 0.1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Over 10% of the looks at {{ $labels.camera }} are dropped. Give its reader fewer cameras."

  - name: streamproc-queue
    rules:
      - alert: StreamprocRedisUnreachable
        expr: min by (instance) (streamproc_redis_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach Redis. Check the server and the password."

      - alert: StreamprocNoWorkers
        expr: max(streamproc_workers{queue="crops"} and on (instance) streamproc_redis_up == 1) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No worker is alive, so other readers cannot feed the library.

      - alert: StreamprocQueueLong
        expr: max(streamproc_queue_depth{queue="crops"}) > 50
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Crops wait for the workers. Start more of them.

      # The time counts from a face's first frame, however poor, so a few long ones are normal.
      - alert: StreamprocNamesSlow
        expr: histogram_quantile(0.5, sum by (le) (rate(streamproc_time_to_name_seconds_bucket[10m]))) > 5
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Half of the names take over 5 s. Look for a long queue or a busy processor.

      - alert: StreamprocJobsFailing
        expr: sum by (queue, outcome) (increase(streamproc_jobs_total{outcome=~"failed|refused"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "Jobs in the {{ $labels.queue }} queue end as {{ $labels.outcome }}. The workers' logs say why."

  - name: streamproc-library
    rules:
      - alert: StreamprocDown
        expr: up{job=~"streamproc-.+"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.job }} at {{ $labels.instance }} does not answer."

      - alert: StreamprocNotRecording
        expr: streamproc_recording == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot write to the library. Is its disk full?"

      - alert: StreamprocDataLost
        expr: sum by (what) (increase(streamproc_lost_total[15m])) > 0
        labels: { severity: critical }
        annotations:
          summary: "Data was dropped ({{ $labels.what }}): a backlog was full, or a message was malformed."

      - alert: StreamprocNotifierDown
        expr: streamproc_notifier_up == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Events do not reach {{ $labels.notifier }}. The log of watch says why."

      - alert: StreamprocDiskLow
        expr: streamproc_library_free_bytes < 2e9
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The library's disk has under 2 GB free. Make room, or set retention.max_size.
