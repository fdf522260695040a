# A server and workers on one machine, from the repository's root:
#   certeq cluster init localhost --aliases nats
#   docker compose -f infra/compose.yaml up --build
# The port is open on loopback alone. For other machines, give this one's name in place of localhost, and set
# NATS_BIND=0.0.0.0.
name: certeq

services:
  nats:
    image: nats:2.10-alpine
    working_dir: /srv
    command: ["--config", "nats.conf", "--addr", "0.0.0.0"]
    # One by one, so that the server can still make its jetstream/ beside them.
    volumes:
      - ../certeq-cluster/server/nats.conf:/srv/nats.conf:ro
      - ../certeq-cluster/server/server.pem:/srv/server.pem:ro
      - ../certeq-cluster/server/server.key:/srv/server.key:ro
    ports:
      - "${NATS_BIND:-127.0.0.1}:4222:4222"
    restart: unless-stopped

  worker:
    build:
      context: ..
      dockerfile: infra/Dockerfile
    env_file: ../certeq-cluster/client/cluster.env
    environment:
      NATS_URL: tls://nats:4222
      NATS_CA: /etc/certeq/ca.pem
    volumes:
      - ../certeq-cluster/client/ca.pem:/etc/certeq/ca.pem:ro
    depends_on:
      - nats
    stop_grace_period: 2m
    restart: unless-stopped
