# The app, workers and PostgreSQL on one machine. docs/deploying.md has the first steps.
name: verievol

x-verievol: &verievol
  build: .
  init: true
  restart: unless-stopped
  # A worker waits ten seconds for the calls that are in flight.
  stop_grace_period: 30s
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy
  environment:
    DATABASE_URL: postgresql://verievol@database/verievol
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose one in .env}
    # These are passed on where .env or the shell sets them.
    VERIEVOL_URL:
    VERIEVOL_SECRET:
    VERIEVOL_BUCKET_URL:
    AWS_ACCESS_KEY_ID:
    AWS_SECRET_ACCESS_KEY:
    AWS_SESSION_TOKEN:
    AWS_REGION:
    OPENAI_BASE_URL:
    OPENAI_API_KEY:
    VERIEVOL_MODEL:
    HF_TOKEN:

services:
  app:
    <<: *verievol
    ports:
      # For this machine, and for a TLS proxy on it.
      - 127.0.0.1:3000:3000

  worker:
    <<: *verievol
    command: worker
    deploy:
      replicas: 2
    # A worker has no port to ask.
    healthcheck:
      disable: true

  database:
    image: postgres:17
    restart: unless-stopped
    # Each process may hold 30 connections.
    command: postgres -c max_connections=300
    shm_size: 1gb
    environment:
      POSTGRES_USER: verievol
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server of the first set-up answers on its socket too.
      test: pg_isready --host 127.0.0.1 --username verievol
      interval: 5s
      retries: 24

volumes:
  data:
  database:
