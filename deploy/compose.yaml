# docs/deploy.md is the manual. The settings are in .env: see env.example.
name: streamproc

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  logging:
    driver: local # rotated, unlike the default

x-environment: &environment
  REDIS_URL: redis://redis:6379
  STREAMPROC_REDIS_PASSWORD: ${REDIS_PASSWORD:?copy env.example to .env and fill it in}
  TZ: ${TZ:-UTC}

x-volumes:
  - &library library:/var/lib/streamproc
  - &config ./config:/etc/streamproc:ro
  - &models ${MODELS:-models}:/var/cache/streamproc/models
  - &media ${MEDIA:-./media}:/media:ro

x-streamproc: &streamproc
  <<: *service
  image: streamproc:local
  pull_policy: never # `watch` builds it; an image of that name in a registry is not ours
  init: true
  read_only: true
  tmpfs: [/tmp]
  ulimits:
    core: 0 # a core dump would hold faces and passwords
    nofile: 65536
  stop_grace_period: 30s
  depends_on: [redis]

x-configured: &configured
  <<: *streamproc
  env_file:
    - { path: secrets.env, required: false }
  environment: &library-environment
    <<: *environment
    STREAMPROC_CONFIG: /etc/streamproc/streamproc.yaml
  volumes: [*library, *config, *models, *media]

x-health: &health
  interval: 30s
  timeout: 10s
  start_period: 60s

services:
  # Reads the cameras of config/streamproc.yaml, and records what every reader sees.
  watch:
    <<: *configured
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args:
        USER_ID: ${USER_ID:-1000}
    # Events hold names, and neither retention nor `forget` reaches Docker's logs.
    command: [sh, -c, "exec streamproc watch --metrics 0.0.0.0:9464 >/dev/null"]
    healthcheck:
      <<: *health
      test: [CMD, python, /opt/healthcheck.py, "9464"]

  # Reads other cameras, and never opens the library.
  reader:
    <<: *configured
    profiles: [reader]
    command: [streamproc, watch, --reader-only, --metrics, "0.0.0.0:9464"]
    environment:
      <<: *environment
      STREAMPROC_CONFIG: /etc/streamproc/reader.yaml
    volumes: [*config, *models]
    depends_on: [redis, watch, worker] # they stop after it, so its last appearances are recorded
    networks:
      default:
        aliases: [readers] # Prometheus scrapes whatever bears this name
    healthcheck:
      <<: *health
      test: [CMD, python, /opt/healthcheck.py, "9464"]

  worker:
    <<: *streamproc
    command: [streamproc-worker, --redis, "redis://redis:6379", --media, /media, --metrics, "0.0.0.0:9470"]
    environment: *environment
    volumes: [*models, *media]
    deploy:
      replicas: ${WORKERS:-2}
    healthcheck:
      <<: *health
      test: [CMD, python, /opt/healthcheck.py, "9470"]

  web:
    <<: *configured
    command: [streamproc, serve, --host, 0.0.0.0, --port, "8420"]
    environment:
      <<: *library-environment
      STREAMPROC_TOKEN: ${STREAMPROC_TOKEN:?copy env.example to .env and fill it in}
    ports: ["127.0.0.1:8420:8420"]
    healthcheck:
      <<: *health
      test: [CMD, python, /opt/healthcheck.py, "8420"]

  # For single commands: docker compose run --rm cli find Ada
  cli:
    <<: *configured
    profiles: [cli]
    restart: "no"
    entrypoint: [streamproc]
    command: [--help]

  # It holds faces, so it writes nothing to disk. Readers send again what a restart loses.
  redis:
    <<: *service
    image: redis:7.2-alpine
    user: redis
    read_only: true
    tmpfs: [/data]
    command: [sh, -c, 'exec redis-server --save "" --appendonly no --requirepass "$$REDISCLI_AUTH"']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?copy env.example to .env and fill it in}
    healthcheck:
      <<: *health
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
      - --web.cors.origin=none # by default any web site open in the browser may read it
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    <<: *service
    image: grafana/grafana:12.3.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?copy env.example to .env and fill it in}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/streamproc.json
    volumes:
      - ./grafana:/etc/grafana:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]

volumes:
  library:
  models:
  prometheus:
  grafana:
