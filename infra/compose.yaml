# A server and workers on one machine, from the repository's root:
#   docker compose -f infra/compose.yaml --env-file cluster.env up --build
# The port is open on loopback alone. For workers on other machines, add NATS_BIND=0.0.0.0 to cluster.env.
name: certeq

services:
  nats:
    image: nats:2.10-alpine
    command: ["--config", "/etc/nats/certeq.conf", "--store_dir", "/tmp"]
    environment:
      NATS_TOKEN: ${NATS_TOKEN:?set NATS_TOKEN in cluster.env}
    volumes:
      - ./nats.conf:/etc/nats/certeq.conf:ro
    ports:
      - "${NATS_BIND:-127.0.0.1}:4222:4222"
    restart: unless-stopped

  worker:
    build:
      context: ..
      dockerfile: infra/Dockerfile
    environment:
      NATS_URL: nats://nats:4222
      NATS_TOKEN: ${NATS_TOKEN:?set NATS_TOKEN in cluster.env}
    depends_on:
      - nats
    stop_grace_period: 2m
    restart: unless-stopped
