global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# Docker answers a name with the address of every container that bears it, so scaling needs no change here.
# The final dot keeps the host's search domains off the name.
scrape_configs:
  - job_name: streamproc-watch
    static_configs:
      - targets: ["watch:9464"]

  - job_name: streamproc-reader
    dns_sd_configs:
      - { names: [readers.], type: A, port: 9464 }

  - job_name: streamproc-worker
    dns_sd_configs:
      - { names: [worker.], type: A, port: 9470 }
