name: rainbow-race

# Docker keeps a log without limit, and a server's gains a line for each race.
x-logging: &logging
  driver: local

x-server: &server
  build: .
  environment:
    RAINBOW_REDIS_URL: redis://redis:6379
    # Wherever Docker puts its network. A server publishes no port, so only Caddy reaches it, and
    # Caddy replaces the forwarding headers that a visitor sends.
    RAINBOW_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    # With no value, each is passed on from the shell or from .env.
    RAINBOW_WORKERS:
    RAINBOW_LOG_LEVEL:
    RAINBOW_MAX_PER_ADDRESS:
    RAINBOW_KEEP_RECORDS:
    RAINBOW_DEAL_POOL:
    RAINBOW_CHANCES_CPU:
    RAINBOW_ORIGINS:
    RAINBOW_CREATE_PASSWORD:
    RAINBOW_API_TOKEN:
    RAINBOW_PUBLIC_URL:
    RAINBOW_WEBHOOK:
    RAINBOW_WEBHOOK_SECRET:
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  logging: *logging
  # It reaps the search processes of a worker that has died.
  init: true
  read_only: true
  # Workers share their metrics through it.
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  caddy:
    image: caddy:2.11-alpine
    ports:
      - "${RAINBOW_HOST:-127.0.0.1}:${RAINBOW_PORT:-8765}:80"
      - "${RAINBOW_HOST:-127.0.0.1}:${RAINBOW_TLS_PORT:-8766}:443"
    environment:
      RAINBOW_SITE: "${RAINBOW_SITE:-:80}"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    logging: *logging
    restart: unless-stopped

  server-1: *server
  server-2: *server

  # It has no password, so it publishes no port.
  redis:
    image: redis:7.2-alpine
    # With `everysec`, a crash can lose moves that were already acknowledged.
    command: >-
      redis-server --appendonly yes --appendfsync always --save "" --maxmemory-policy noeviction
    volumes:
      - rooms:/data
    healthcheck:
      # redis-cli exits 0 on a LOADING reply too.
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      timeout: 3s
      start_period: 60s
    logging: *logging
    restart: unless-stopped

volumes:
  rooms:
  certificates:
