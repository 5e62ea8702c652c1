# docker compose -f docker/compose.yaml up -d
# Settings go in docker/.env: any DICEHALL_ variable, and for HTTPS, DOMAIN and COMPOSE_PROFILES=https.
name: dicehall

services:
  dicehall:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        BASE_IMAGE: ${BASE_IMAGE:-debian:bookworm-slim}
    image: dicehall
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 131072
    env_file: [{path: .env, required: false}]
    environment:
      DICEHALL_PRIVATE_LISTEN: 0.0.0.0:7071
      DICEHALL_PUBLIC_URL: ${DICEHALL_PUBLIC_URL:-${DOMAIN:+https://$DOMAIN}}
      DICEHALL_TRUSTED_PROXY: ${DICEHALL_TRUSTED_PROXY:-172.29.70.2}
      DICEHALL_ADMIN_SECRET: ${DICEHALL_ADMIN_SECRET:-}
      DICEHALL_PASSWORD: ${DICEHALL_PASSWORD:-}
    ports:
      - ${PUBLISH:-127.0.0.1:7070}:7070
      - 127.0.0.1:7071:7071
    volumes:
      - data:/data

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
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
