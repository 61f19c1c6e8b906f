package dev.ferry.cluster;

import dev.ferry.wire.Limits;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * How to reach one pipeline's Kafka.
 *
 * @param security the operator's client properties, such as TLS and SASL, given to every client
 */
public record Cluster(String bootstrap, Map<String, String> security, Topics topics) {

  public Cluster {
    security = Map.copyOf(security);
  }

  public static Cluster at(String bootstrap) {
    return new Cluster(bootstrap, Map.of(), new Topics(Topics.DEFAULT_PREFIX));
  }

  /** Settings for any client. Those that a promise rests on are added later, so they win. */
  public Map<String, Object> clientConfig() {
    Map<String, Object> config = new HashMap<>();
    config.put("enable.metrics.push", false);
    config.put("metric.reporters", "");
    config.put("retry.backoff.ms", 10);
    // The system sizes socket buffers better by itself, and caps a size that is asked for.
    config.put("send.buffer.bytes", -1);
    config.put("receive.buffer.bytes", -1);
    config.putAll(security);
    config.put("bootstrap.servers", bootstrap);
    return config;
  }

  public Admin admin() {
    Map<String, Object> config = clientConfig();
    config.putIfAbsent("request.timeout.ms", 15_000);
    config.putIfAbsent("default.api.timeout.ms", 20_000);
    return Admin.create(config);
  }

  /** An idempotent producer that takes records up to Ferry's limit. */
  public KafkaProducer<byte[], byte[]> producer(Map<String, Object> settings) {
    Map<String, Object> config = clientConfig();
    config.put("acks", "all");
    config.put("enable.idempotence", true);
    config.put("max.request.size", Limits.RECORD_BYTES);
    config.put("linger.ms", 0);

    config.putAll(settings);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** A {@code read_committed} consumer that commits nothing by itself and never skips a gap. */
  public KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> settings) {
    Map<String, Object> config = clientConfig();
    config.remove("group.id");
    config.put("isolation.level", "read_committed");
    config.put("enable.auto.commit", false);
    config.put("auto.offset.reset", "none");
    config.put("allow.auto.create.topics", false);
    config.putAll(settings);
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** Leaves out the client properties, which hold passwords. */
  @Override
  public String toString() {
    return bootstrap;
  }
}
