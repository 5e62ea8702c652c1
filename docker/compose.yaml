# On this machine alone:  docker compose -f docker/compose.yaml up -d
# On the internet:        DOMAIN=dice.example.org docker compose -f docker/compose.yaml --profile https up -d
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
    environment:
      DICEHALL_PRIVATE_LISTEN: 0.0.0.0:7071
      DICEHALL_PUBLIC_URL: ${DOMAIN:+https://$DOMAIN}
      DICEHALL_TRUSTED_PROXY: 172.29.70.2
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
