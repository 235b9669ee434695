# For a Prometheus on the same machine as the units. List a target for each worker and reader that you enable.

global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [../prometheus/alerts.yml]

scrape_configs:
  - job_name: streamproc-watch
    static_configs:
      - targets: ["127.0.0.1:9464"]

  - job_name: streamproc-worker
    static_configs:
      - targets: ["127.0.0.1:9470", "127.0.0.1:9471"]
