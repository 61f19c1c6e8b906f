# Kafka, Confluent Schema Registry and one service for each of Ferry's stages, on one machine.
# See docs/operations.md. To start:
#
#   export FERRY_TOKEN=$(openssl rand -hex 16)
#   docker compose up --build --wait
name: ferry

x-stage: &stage
  # The image has the health check.
  build: .
  restart: unless-stopped
  stop_grace_period: 45s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    FERRY_BOOTSTRAP: kafka:19092
    FERRY_REGISTRY: http://registry:8081
    FERRY_TOKEN: ${FERRY_TOKEN:?set it to a secret of your choice, which is the console's password}
  depends_on:
    kafka: {condition: service_healthy}
    registry: {condition: service_healthy}

services:
  kafka:
    image: apache/kafka:4.3.1
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,SERVICES://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,SERVICES://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,SERVICES:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: SERVICES
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # One broker has no replica to fall back on, so a write is on disk before it is answered.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # The stages must still know where they were after a long stop.
      KAFKA_OFFSETS_RETENTION_MINUTES: 52560000
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]
      interval: 15s
      timeout: 15s
      start_period: 2m

  registry:
    image: confluentinc/cp-schema-registry:8.1.1
    restart: unless-stopped
    ports: ["127.0.0.1:8081:8081"]
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: PLAINTEXT://kafka:19092
      SCHEMA_REGISTRY_KAFKASTORE_TOPIC_REPLICATION_FACTOR: 1
    depends_on:
      kafka: {condition: service_healthy}
    healthcheck:
      test:
        - CMD
        - bash
        - -c
        - >-
          exec 3<>/dev/tcp/127.0.0.1/8081 && printf 'GET /subjects HTTP/1.0\r\n\r\n' >&3 &&
          read -r _ status _ <&3 && test "$$status" = 200
      interval: 10s
      timeout: 5s
      start_period: 2m

  intake:
    <<: *stage
    command: [serve, --stages, intake, --feeds, /feeds]
    volumes: ["${FERRY_FEEDS:-./examples/orders}:/feeds:ro"]

  normalizer:
    <<: *stage
    command: [serve, --stages, normalizer]

  validator:
    <<: *stage
    command: [serve, --stages, validator]

  writer:
    <<: *stage
    command: [serve, --stages, writer]

  targets:
    <<: *stage
    command: [serve, --stages, targets]

  console:
    <<: *stage
    command: [serve, --stages, console]
    ports: ["127.0.0.1:8080:8080"]

volumes:
  kafka:
