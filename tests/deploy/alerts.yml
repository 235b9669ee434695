# For `promtool test rules`. Each case has a series that must raise the alert, and one, or a time, that must not.
rule_files: [../../deploy/prometheus/alerts.yml]

tests:
  - name: a camera that restarts is not down, nor is one that moved to another reader
    interval: 1m
    input_series:
      - { series: 'streamproc_camera_up{camera="door", instance="a"}', values: 1 0x10 }
      - { series: 'streamproc_camera_up{camera="hall", instance="a"}', values: 1x4 0x2 1x3 }
      - { series: 'streamproc_camera_up{camera="yard", instance="a"}', values: 0x11 }
      - { series: 'streamproc_camera_up{camera="yard", instance="b"}', values: 1x11 }
    alert_rule_test:
      - alertname: StreamprocCameraDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: { camera: door, severity: critical }
            exp_annotations: { summary: door sends no pictures. The log of its reader says why. }

  - name: a camera whose reader has gone is told of, unless watch has gone too
    interval: 1m
    input_series:
      - { series: 'up{job="streamproc-watch"}', values: 1x15 0x10 }
      - { series: 'streamproc_camera_up{camera="door", instance="a"}', values: 1x15 stale }
      - { series: 'streamproc_camera_up{camera="yard", instance="b"}', values: 1x2 stale }
    alert_rule_test:
      - alertname: StreamprocCameraNotWatched
        eval_time: 10m
        exp_alerts:
          - exp_labels: { camera: yard, severity: warning }
            exp_annotations: { summary: "Nothing reads yard. Start its reader; if you removed it, this ends in a day." }
      - { alertname: StreamprocCameraNotWatched, eval_time: 25m }

  - name: a camera that comes and goes is unstable, and one that stays away is not
    interval: 1m
    input_series:
      - { series: 'streamproc_camera_reconnects_total{camera="door"}', values: 0+1x30 }
      - { series: 'streamproc_camera_up{camera="door"}', values: 1x28 0 0 }
      - { series: 'streamproc_camera_reconnects_total{camera="hall"}', values: 0+30x30 }
      - { series: 'streamproc_camera_up{camera="hall"}', values: 0x30 }
      - { series: 'streamproc_camera_reconnects_total{camera="yard"}', values: 0x10 2x20 }
      - { series: 'streamproc_camera_up{camera="yard"}', values: 1x30 }
    alert_rule_test:
      - alertname: StreamprocCameraUnstable
        eval_time: 30m
        exp_alerts:
          - exp_labels: { camera: door, severity: warning }
            exp_annotations: { summary: door keeps reconnecting. Check its network and its power. }

  - name: damaged frames and dropped looks count by their share
    interval: 1m
    input_series:
      - { series: 'streamproc_camera_frames_total{camera="door"}', values: 0+1000x20 }
      - { series: 'streamproc_camera_damaged_frames_total{camera="door"}', values: 0+60x20 }
      - { series: 'streamproc_camera_looks_total{camera="door"}', values: 0+280x20 }
      - { series: 'streamproc_camera_dropped_looks_total{camera="door"}', values: 0+20x20 }
      - { series: 'streamproc_camera_frames_total{camera="yard"}', values: 0+1000x20 }
      - { series: 'streamproc_camera_damaged_frames_total{camera="yard"}', values: 0+40x20 }
      - { series: 'streamproc_camera_looks_total{camera="yard"}', values: 0x20 }
      - { series: 'streamproc_camera_dropped_looks_total{camera="yard"}', values: 0+300x20 }
    alert_rule_test:
      - alertname: StreamprocCameraDamaged
        eval_time: 20m
        exp_alerts:
          - exp_labels: { camera: door, severity: warning }
            exp_annotations: { summary: "Over 5% of the frames of door are damaged. Use TCP, and check its network." }
      - alertname: StreamprocReaderOverloaded
        eval_time: 20m
        exp_alerts:
          - exp_labels: { camera: yard, severity: warning }
            exp_annotations: { summary: Over 10% of the looks at yard are dropped. Give its reader fewer cameras. }

  - name: a minute without Redis is no alert, and the workers are not blamed for a longer time
    interval: 1m
    input_series:
      - { series: 'streamproc_redis_up{instance="a", role="reader"}', values: 1 0 1 0x4 1x4 }
      - { series: 'streamproc_workers{instance="a", queue="crops"}', values: 2 0 2 0x9 }
      - { series: 'streamproc_workers{instance="a", queue="scans"}', values: 0x12 }
    alert_rule_test:
      - { alertname: StreamprocRedisUnreachable, eval_time: 1m }
      - alertname: StreamprocRedisUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: { instance: a, severity: critical }
            exp_annotations: { summary: a cannot reach Redis. Check the server and the password. }
      - { alertname: StreamprocNoWorkers, eval_time: 6m }
      - alertname: StreamprocNoWorkers
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "No worker is alive, so other readers cannot feed the library." }

  - name: only the queue of crops must stay short
    interval: 1m
    input_series:
      - { series: 'streamproc_queue_depth{queue="crops"}', values: 3x9 120x10 }
      - { series: 'streamproc_queue_depth{queue="scans"}', values: 500x20 }
    alert_rule_test:
      - { alertname: StreamprocQueueLong, eval_time: 9m }
      - alertname: StreamprocQueueLong
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: Crops wait for the workers. Start more of them. }

  - name: names are slow, but not when nobody comes or only a few take long
    interval: 1m
    input_series:
      - { series: 'streamproc_time_to_name_seconds_bucket{le="1.0"}', values: 0x20 0+4x20 80x40 }
      - { series: 'streamproc_time_to_name_seconds_bucket{le="10.0"}', values: 0x20 0+5x20 100+5x40 }
      - { series: 'streamproc_time_to_name_seconds_bucket{le="+Inf"}', values: 0x20 0+5x20 100+5x40 }
    alert_rule_test:
      - { alertname: StreamprocNamesSlow, eval_time: 20m }
      - { alertname: StreamprocNamesSlow, eval_time: 41m }
      - alertname: StreamprocNamesSlow
        eval_time: 70m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: Half of the names take over 5 s. Look for a long queue or a busy processor. }

  - name: one refused job or lost report is told of, for a while
    interval: 1m
    input_series:
      - { series: 'streamproc_jobs_total{queue="crops", outcome="done"}', values: 0+50x30 }
      - { series: 'streamproc_jobs_total{queue="crops", outcome="failed"}', values: 0x30 }
      - { series: 'streamproc_jobs_total{queue="crops", outcome="refused"}', values: 0x2 1x28 }
      - { series: 'streamproc_lost_total{what="reports"}', values: 0x2 1x28 }
    alert_rule_test:
      - alertname: StreamprocJobsFailing
        eval_time: 4m
        exp_alerts:
          - exp_labels: { queue: crops, outcome: refused, severity: warning }
            exp_annotations: { summary: Jobs in the crops queue end as refused. The workers' logs say why. }
      - alertname: StreamprocDataLost
        eval_time: 4m
        exp_alerts:
          - exp_labels: { what: reports, severity: critical }
            exp_annotations: { summary: "Data was dropped (reports): a backlog was full, or a message was malformed." }
      - { alertname: StreamprocJobsFailing, eval_time: 25m }
      - { alertname: StreamprocDataLost, eval_time: 25m }

  - name: a receiver that stays away is told of, and one that restarts is not
    interval: 1m
    input_series:
      - { series: 'streamproc_notifier_up{notifier="mqtt"}', values: 1 0x20 }
      - { series: 'streamproc_notifier_up{notifier="webhooks.1"}', values: 1x14 0x6 }
    alert_rule_test:
      - alertname: StreamprocNotifierDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { notifier: mqtt, severity: warning }
            exp_annotations: { summary: Events do not reach mqtt. The log of watch says why. }

  - name: only our own programs are told of, and not while they restart
    interval: 1m
    input_series:
      - { series: 'up{job="streamproc-watch", instance="a"}', values: 1 0x5 }
      - { series: 'up{job="streamproc-worker", instance="b"}', values: 1x3 0 1 }
      - { series: 'up{job="printer", instance="c"}', values: 0x6 }
    alert_rule_test:
      - alertname: StreamprocDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: { job: streamproc-watch, instance: a, severity: critical }
            exp_annotations: { summary: streamproc-watch at a does not answer. }

  - name: a filling disk is told of before recording stops
    interval: 1m
    input_series:
      - { series: 'streamproc_library_free_bytes{instance="a"}', values: 5000000000x14 1000000000x14 0x10 }
      - { series: 'streamproc_recording{instance="a"}', values: 1x29 0x10 }
    alert_rule_test:
      - { alertname: StreamprocDiskLow, eval_time: 14m }
      - alertname: StreamprocDiskLow
        eval_time: 26m
        exp_alerts:
          - exp_labels: { instance: a, severity: warning }
            exp_annotations: { summary: "The library's disk has under 2 GB free. Make room, or set retention.max_size." }
      - { alertname: StreamprocNotRecording, eval_time: 26m }
      - alertname: StreamprocNotRecording
        eval_time: 33m
        exp_alerts:
          - exp_labels: { instance: a, severity: critical }
            exp_annotations: { summary: "a cannot write to the library. Is its disk full?" }
