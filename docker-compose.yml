# The whole pipeline on one host. It reads .env, which must set HOOKWELL_ADMIN_TOKEN: see docs/deployment.md.
#
# That file may also set HOOKWELL_QUEUE and these, one on each line and without `export`:
#   HOOKWELL_PROJECT   The folder with your config. User 1000 must be able to read it, and the .env in it.
#   INGEST_ADDRESS     Where ingest is published, 127.0.0.1:3000 by default. Put a TLS proxy in front of it.
#   POSTGRES_PASSWORD  Use only letters and digits, and set it before the first start.
name: hookwell

x-hookwell: &hookwell
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Hookwell reads the project's own .env, which is the place for secrets. Compose parses the .env beside this file
  # before anything else, and prints what follows a $ in it.
  volumes:
    - ${HOOKWELL_PROJECT:-./examples/starter}:/app:ro
  env_file:
    - path: .env
      required: false
      # Otherwise Compose would take a $ in a value for a variable. Hookwell removes the quotes and comments itself.
      format: raw
  environment:
    <<: &environment
      DATABASE_URL: postgres://hookwell:${POSTGRES_PASSWORD:-hookwell}@postgres/hookwell
      REDIS_URL: redis://redis
      HOOKWELL_RAW_ENV: "true"
    HOOKWELL_ADMIN_TOKEN: ""

x-service: &service
  <<: *hookwell
  restart: unless-stopped
  # Longer than shutdownMs.
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9090/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
    interval: 10s
    timeout: 6s
    start_period: 20s

services:
  # Neither server has a published port.
  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 256mb
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: hookwell
      # With a role of this name, your own tables would otherwise be created in the schema `hookwell`.
      POSTGRES_INITDB_ARGS: --set search_path=public
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-hookwell}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the server that runs during the first start-up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hookwell]
      interval: 2s
      retries: 30

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *hookwell
    command: [migrate]
    depends_on:
      postgres: { condition: service_healthy }

  ingest:
    <<: *service
    command: [ingest, --host=0.0.0.0, --port=3000, --ops-port=9090]
    ports:
      - ${INGEST_ADDRESS:-127.0.0.1:3000}:3000

  # It has no published port and no container name, so `--scale worker=3` works.
  worker:
    <<: *service
    command: [worker, --host=0.0.0.0, --ops-port=9090]

  admin:
    <<: *service
    command: [admin, --host=0.0.0.0, --port=3001, --ops-port=9090]
    environment:
      <<: *environment
      # With no value, it comes from the shell or either .env.
      HOOKWELL_ADMIN_TOKEN:
    ports:
      - 127.0.0.1:3001:3001

volumes:
  postgres:
  redis:
