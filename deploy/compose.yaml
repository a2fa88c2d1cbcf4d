# Postgres, Redis, a TLS proxy, and any number of API and worker containers.
# Run ./make-env first: no secret has a default. See docs/operations.md.
name: mus

x-environment: &environment
  MUS_DATABASE_URL: postgresql://mus_app@postgres/mus
  PGPASSWORD: ${MUS_APP_PASSWORD:?run make-env first}
  MUS_REDIS_URL: redis://:${MUS_REDIS_PASSWORD:?run make-env first}@redis
  MUS_SECRET_KEY: ${MUS_SECRET_KEY:?run make-env first}
  MUS_PUBLIC_URL: ${MUS_PUBLIC_URL:?run make-env first}

x-mus: &mus
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  depends_on:
    grant: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    ulimits: { nofile: 65536 }
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ${MUS_TLS_FOLDER:-./tls}:/etc/nginx/tls:ro
    depends_on:
      api: { condition: service_healthy }

  api:
    <<: *mus
    command: [api]
    scale: ${MUS_API_REPLICAS:-2}
    environment:
      <<: *environment
      # Only the proxy can reach this port, so what it says of a caller is believed.
      MUS_TRUSTED_PROXIES: 0.0.0.0/0, ::/0
      # For a Prometheus on this network. The proxy does not pass /metrics on.
      MUS_METRICS_NETWORKS: 0.0.0.0/0, ::/0
    ulimits: { nofile: 65536 }
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 5s

  worker:
    <<: *mus
    command: [worker]
    scale: ${MUS_WORKER_REPLICAS:-2}
    environment: *environment

  # The only Mus container that holds the database owner's password. It also backs up and restores.
  migrate:
    <<: *mus
    command: [migrate]
    restart: "no"
    environment:
      <<: *environment
      MUS_DATABASE_URL: postgresql://mus@postgres/mus
      PGPASSWORD: ${MUS_OWNER_PASSWORD:?run make-env first}
    depends_on:
      postgres: { condition: service_healthy }

  grant:
    image: postgres:17
    user: postgres
    command: [psql, "postgresql://mus@postgres/mus", --quiet, --file=/app-role.sql]
    environment:
      PGPASSWORD: ${MUS_OWNER_PASSWORD:?run make-env first}
      MUS_APP_PASSWORD: ${MUS_APP_PASSWORD:?run make-env first}
    volumes: ["./app-role.sql:/app-role.sql:ro"]
    depends_on:
      migrate: { condition: service_completed_successfully }

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, --max_connections=300]
    shm_size: 256mb
    environment:
      POSTGRES_USER: mus
      POSTGRES_PASSWORD: ${MUS_OWNER_PASSWORD:?run make-env first}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --data-checksums
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which stays closed while the image is still setting the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mus]
      interval: 2s
      retries: 60

  redis:
    image: valkey/valkey:8-alpine
    restart: unless-stopped
    # Postgres holds the truth, so Redis saves nothing and may forget anything.
    command:
      - valkey-server
      - --save
      - ""
      - --maxmemory
      - 256mb
      - --maxmemory-policy
      - allkeys-lru
      - --requirepass
      - ${MUS_REDIS_PASSWORD:?run make-env first}

volumes:
  postgres:
