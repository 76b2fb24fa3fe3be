# Deskhand on PostgreSQL. docs/guides/deploy.md has the steps.
services:
  deskhand:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 35s  # More than DESKHAND_DRAIN_SECONDS.
    env_file: .env
    environment:
      SERVER_HOST: 0.0.0.0
      SERVER_PORT: "8001"
      DESKHAND_HOME: /data
      DB_POSTGRES_HOST: postgres
      DB_POSTGRES_DATABASE: deskhand
      DB_POSTGRES_USERNAME: deskhand
    ports:
      - 127.0.0.1:8001:8001
    volumes:
      - ${TEAM_FOLDER:-./examples/support}:/team:ro
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    environment:
      POSTGRES_USER: deskhand
      POSTGRES_PASSWORD: ${DB_POSTGRES_PASSWORD:?Set DB_POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, deskhand]
      interval: 3s
      retries: 20

volumes:
  data:
  postgres:
