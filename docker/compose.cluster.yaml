# docker compose -f docker/compose.cluster.yaml up -d
# Settings go in docker/.env: POSTGRES_PASSWORD, which is required, and any DICEHALL_ variable.
name: dicehall-cluster

x-logging: &logging
  driver: local
  options: {max-size: 20m, max-file: "10"}

x-node: &node
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args:
      BASE_IMAGE: ${BASE_IMAGE:-debian:bookworm-slim}
  restart: unless-stopped
  logging: *logging
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["./games:/games:ro"]
  ulimits:
    nofile: 131072
  depends_on:
    postgres: {condition: service_healthy}
    nats: {condition: service_started}
  # Raw, or Compose would take a $ in a password for a variable. So no secret goes in `environment`.
  env_file: [defaults.env, cluster.env, {path: .env, required: false, format: raw}]
  environment:
    DICEHALL_TRUSTED_PROXY: 172.29.71.2${DICEHALL_TRUSTED_PROXY:+,$DICEHALL_TRUSTED_PROXY}

# The addresses are fixed, because HAProxy looks a name up only as it starts.
services:
  node1:
    <<: *node
    networks: {default: {ipv4_address: 172.29.71.11}}
  node2:
    <<: *node
    networks: {default: {ipv4_address: 172.29.71.12}}
  node3:
    <<: *node
    networks: {default: {ipv4_address: 172.29.71.13}}

  haproxy:
    image: haproxy:2.8
    restart: unless-stopped
    logging: *logging
    environment:
      BIND: 0.0.0.0:7070
      NODE1: 172.29.71.11:7070
      NODE2: 172.29.71.12:7070
      NODE3: 172.29.71.13:7070
    ports: ["${PUBLISH:-127.0.0.1:7070}:7070"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    networks: {default: {ipv4_address: 172.29.71.2}}

  postgres:
    image: postgres:15
    restart: unless-stopped
    logging: *logging
    env_file: [{path: .env, required: false, format: raw}]
    environment:
      POSTGRES_USER: dicehall
      NODES_PASSWORD: ${POSTGRES_PASSWORD:?}
    # The nodes need the password under another name, and so get it as Compose has read it. No
    # database is made with one that has lost a part on that way.
    entrypoint:
      - sh
      - -c
      - |
        case $${POSTGRES_PASSWORD-$$NODES_PASSWORD} in "$$NODES_PASSWORD" | "'$$NODES_PASSWORD'") ;; *)
          echo "Compose has changed POSTGRES_PASSWORD. In .env, put it in single quotes." >&2
          exit 1
        esac
        POSTGRES_PASSWORD=$$NODES_PASSWORD exec docker-entrypoint.sh postgres
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dicehall]
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]

  nats:
    image: nats:2
    restart: unless-stopped
    logging: *logging

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.71.0/24
          ip_range: 172.29.71.128/25

volumes:
  database:
