# See docs/deployment.md. Settings go in a file called .env, beside this one.
name: collegia

x-collegia: &collegia
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    COLLEGIA_DATABASE_URL: postgresql://collegia:${POSTGRES_PASSWORD:?set it in .env}@postgres/collegia
    COLLEGIA_BROKER_URL: redis://redis:6379/0
    COLLEGIA_LOG_FORMAT: json
  volumes: [data:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *collegia
    command: [serve, --only, web, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://localhost:8000/health/')"]
      start_period: 60s
  worker:
    <<: *collegia
    command: [serve, --only, worker]
    deploy: {replicas: 2}
  scheduler:
    <<: *collegia
    command: [serve, --only, scheduler]
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: collegia
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, collegia]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  database:
