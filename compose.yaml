# Two servers and two workers on PostgreSQL and your S3 service, behind Caddy. See docs/many-machines.md.
x-app: &app
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  depends_on:
    database:
      condition: service_healthy

x-settings: &settings
  DATABASE_URL: postgres://survey:${DATABASE_PASSWORD:?Set it in .env}@database/survey
  PUBLIC_URL: https://${DOMAIN:?Set it in .env}

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: survey
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, survey]
      interval: 5s

  server:
    <<: *app
    environment:
      <<: *settings
      JOB_CONCURRENCY: 0
      TRUSTED_PROXIES: 1
    deploy:
      replicas: 2

  worker:
    <<: *app
    command: [cloud-survey, worker]
    environment: *settings
    deploy:
      replicas: 2

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile

configs:
  caddyfile:
    content: |
      ${DOMAIN} {
        reverse_proxy {
          dynamic a server 8080
          lb_try_duration 10s
        }
      }

volumes:
  database:
  certificates:
