# docker compose -f docker/compose.yaml up -d
# Settings go in docker/.env: any DICEHALL_ variable, and for HTTPS, DOMAIN and COMPOSE_PROFILES=https.
name: dicehall

x-logging: &logging
  driver: local
  options: {max-size: 20m, max-file: "10"}

services:
  dicehall:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        BASE_IMAGE: ${BASE_IMAGE:-debian:bookworm-slim}
    image: dicehall
    restart: unless-stopped
    logging: *logging
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 131072
    # Raw, or Compose would take a $ in a password for a variable. So no secret goes in `environment`.
    env_file: [defaults.env, {path: .env, required: false, format: raw}]
    environment:
      DICEHALL_PUBLIC_URL: ${DICEHALL_PUBLIC_URL:-${DOMAIN:+https://$DOMAIN}}
      DICEHALL_TRUSTED_PROXY: 172.29.70.2${DICEHALL_TRUSTED_PROXY:+,$DICEHALL_TRUSTED_PROXY}
    ports:
      - ${PUBLISH:-127.0.0.1:7070}:7070
      - 127.0.0.1:7071:7071
    volumes:
      - data:/data
      - ./games:/games:ro

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.29.70.2

networks:
  default:
    ipam:
      config:
        # Other containers get their addresses from the upper half, so none can take the proxy's.
        - subnet: 172.29.70.0/24
          ip_range: 172.29.70.128/25

volumes:
  data:
  certificates:
