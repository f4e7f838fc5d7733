# Settings go in .env beside this file. See docs/hosting.md.
name: murano

services:
  app:
    build: .
    command: ["serve", "--host", "0.0.0.0", "--workers", "${WORKERS:-2}"]
    env_file: .env
    environment:
      MURANO_DATABASE_URL: postgresql://murano@postgres/murano
      # The password is separate from the URL, so that it needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a long random one in .env}
      # X-Forwarded-For is trusted from Caddy only.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.29.87.2}
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: { nofile: 65536 }
    stop_grace_period: 20s
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: murano
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a long random one in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    healthcheck:
      # Check over TCP, because Postgres already answers on its Unix socket while it initialises.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "murano"]
      interval: 5s
      retries: 12
    restart: unless-stopped

  caddy:
    profiles: [https]
    image: caddy:2-alpine
    # Caddy would read a slash at the end of the address as a path, and serve no other.
    command: ["sh", "-c", 'SITE="$${SITE%/}" exec caddy run --config /etc/caddy/Caddyfile']
    environment:
      SITE: ${MURANO_BASE_URL:-https://localhost}
      UPSTREAM: app:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    networks:
      default: { ipv4_address: 172.29.87.2 }
    depends_on:
      app: { condition: service_healthy }
    ulimits: { nofile: 65536 }
    restart: unless-stopped

  # Mailpit catches all mail and shows it at http://localhost:8025, for testing notifications.
  mailpit:
    profiles: [mail]
    image: axllent/mailpit
    ports: ["127.0.0.1:8025:8025"]
    restart: unless-stopped

networks:
  default:
    # Without IPv6 here, Docker relays IPv6 visitors, and Caddy sees the gateway's address for all of them.
    enable_ipv6: true
    ipam:
      config:
        # The other containers get their addresses from the upper half, so none can take Caddy's.
        - { subnet: 172.29.87.0/24, gateway: 172.29.87.1, ip_range: 172.29.87.128/25 }
        - { subnet: "fd6d:7572:616e::/64" }

volumes:
  postgres:
  caddy:
