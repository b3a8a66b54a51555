# See docs/serving.md. Secrets come from the environment, or from a file named .env.
name: howcome

x-database: &database
  HOWCOME_DATABASE_URL: postgresql://howcome:${HOWCOME_DATABASE_PASSWORD:?set it to random letters and digits}@postgres:5432/howcome

x-token: &token
  HOWCOME_TOKEN: ${HOWCOME_TOKEN:?set it to random letters and digits}

x-llm: &llm
  HOWCOME_LLM_URL:
  HOWCOME_LLM_MODEL:
  HOWCOME_LLM_KEY:
  HOWCOME_LLM_SECONDS:
  HOWCOME_LLM_USES:

x-limits: &limits
  HOWCOME_AGENT_SECONDS:
  HOWCOME_AGENT_MEGABYTES:

x-service: &service
  restart: unless-stopped
  init: true
  security_opt: ["no-new-privileges:true"]

x-howcome: &howcome
  <<: *service
  build: {context: ., dockerfile: docker/Dockerfile, target: howcome}
  volumes: ["home:/data", "cache:/cache"]

x-check: &check
  interval: 10s
  timeout: 8s
  retries: 3
  start_period: 180s

services:
  gateway:
    <<: *howcome
    command: [howcome, serve, --host=0.0.0.0, --port=8000]
    ports: ["${HOWCOME_PORT:-8000}:8000"]
    stop_grace_period: 30s
    environment:
      <<: [*database, *token, *llm, *limits]
      HOWCOME_RASA_URL: http://rasa:5005
      FORWARDED_ALLOW_IPS:
      HOWCOME_OIDC_ISSUER:
      HOWCOME_OIDC_CLIENT_ID:
      HOWCOME_OIDC_CLIENT_SECRET:
      HOWCOME_OIDC_DOMAINS:
      HOWCOME_OIDC_TRUST_EMAIL:
      HOWCOME_OIDC_DAYS:
      HOWCOME_WEB_URL:
      HOWCOME_WEB_HOSTS:
      HOWCOME_WEB_METRICS:
      HOWCOME_WEB_ORIGINS:
      HOWCOME_SLACK_BOT_TOKEN:
      HOWCOME_SLACK_APP_TOKEN:
      HOWCOME_SLACK_SIGNING_SECRET:
      HOWCOME_TELEGRAM_TOKEN:
      HOWCOME_TELEGRAM_WEBHOOK_URL:
      HOWCOME_TELEGRAM_WEBHOOK_SECRET:
    healthcheck:
      <<: *check
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8000/healthz').raise_for_status()"]
    depends_on:
      rasa: {condition: service_healthy}
      worker: {condition: service_healthy}

  rasa:
    <<: *service
    build: {context: ., dockerfile: docker/Dockerfile, target: rasa}
    command: [howcome, rasa, --host=0.0.0.0, --port=5005]
    environment:
      <<: *token
      HOWCOME_ACTIONS_URL: http://actions:5055
      HOWCOME_REDIS_URL: redis://:${HOWCOME_TOKEN}@redis:6379
    healthcheck:
      <<: *check
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:5005/').raise_for_status()"]
    depends_on:
      actions: {condition: service_healthy}
      redis: {condition: service_healthy}

  actions:
    <<: *howcome
    command: [howcome, actions, --gateway, --host=0.0.0.0, --port=5055]
    environment:
      <<: [*database, *token, *llm, *limits]
    healthcheck:
      <<: *check
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:5055/health').raise_for_status()"]
    depends_on:
      postgres: {condition: service_healthy}

  worker:
    <<: *howcome
    command: [howcome, worker, --name=first, --port=5056]
    environment:
      <<: [*database, *limits]
    healthcheck:
      <<: *check
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:5056/').raise_for_status()"]
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    <<: *service
    image: postgres:15-bookworm
    user: postgres
    environment:
      POSTGRES_USER: howcome
      POSTGRES_PASSWORD: ${HOWCOME_DATABASE_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      <<: *check
      test: [CMD, pg_isready, --host=127.0.0.1, --username=howcome]

  # It holds only Rasa's locks, which last for a turn, so it has no volume.
  redis:
    <<: *service
    image: redis:7-bookworm
    user: redis
    command: [redis-server, --bind, 0.0.0.0, --port, "6379", --save, "", --requirepass, "${HOWCOME_TOKEN}"]
    environment:
      REDISCLI_AUTH: ${HOWCOME_TOKEN}
    healthcheck:
      <<: *check
      test: [CMD, redis-cli, -e, -p, "6379", ping]

volumes:
  home:
  cache:
  database:
