# Put SECRET_KEY and POSTGRES_PASSWORD in .env first: see docs/operations.md.
x-groundswell: &groundswell
  build: .
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgresql://groundswell:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/groundswell
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?set it in .env}

x-job-check: &job-check
  interval: 60s
  timeout: 30s
  start_period: 60s

services:
  web:
    <<: *groundswell
    command: ["groundswell", "serve", "--host", "0.0.0.0", "--port", "8000"]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["index:/data"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 10m # an upgrade may migrate for a while

  worker:
    <<: *groundswell
    command: ["groundswell", "worker"]
    depends_on:
      web: {condition: service_healthy} # it migrates
    healthcheck:
      <<: *job-check
      test: ["CMD", "groundswell", "doctor", "jobs"]

  beat:
    <<: *groundswell
    command: ["groundswell", "beat"]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *job-check
      test: ["CMD", "groundswell", "doctor", "jobs"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: groundswell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--port", "5432", "--username", "groundswell"]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7.2
    restart: unless-stopped
    volumes: ["queues:/data"]
    healthcheck:
      test: ["CMD", "redis-cli", "-p", "6379", "ping"]
      interval: 5s

volumes:
  database:
  index:
  queues:
