# `docker compose up --build`, then http://localhost:8031. See docs/kubernetes.md.
name: thirty-one

services:
  server:
    build: .
    ports:
      - "127.0.0.1:8031:8031"
    environment:
      DATABASE_URL: postgresql://thirty_one@postgres:5432/thirty_one
      PGPASSWORD: ${POSTGRES_PASSWORD:-thirty-one}
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    tmpfs:
      - /tmp:mode=1777
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    restart: unless-stopped

  postgres:
    image: postgres:17-trixie
    environment:
      POSTGRES_USER: thirty_one
      POSTGRES_DB: thirty_one
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-thirty-one}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it first sets itself up, Postgres already answers on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, thirty_one]
      interval: 3s
      start_period: 60s
    restart: unless-stopped

volumes:
  games:
