package dev.ferry.system;

import dev.ferry.cli.pipeline.Logs;
import dev.ferry.embedded.EmbeddedBroker;
import java.util.Map;
import org.testcontainers.kafka.KafkaContainer;

/** The one broker that the tests of a JVM share; each pipeline on it has a prefix of its own. */
final class TestBroker {
  private static final String BOOTSTRAP = start();

  private TestBroker() {}

  static String bootstrap() {
    return BOOTSTRAP;
  }

  private static String start() {
    Logs.writeTo(Workspace.folder("logs"));
    String image = System.getProperty("ferry.kafkaImage", "");
    return image.isEmpty() ? embedded() : inContainer(image);
  }

  /** Testcontainers removes it when the JVM ends. */
  private static String inContainer(String image) {
    KafkaContainer kafka =
        new KafkaContainer(image).withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false");
    kafka.start();
    return kafka.getBootstrapServers();
  }

  private static String embedded() {
    // The tests kill Ferry and not the machine, so nothing is gained by flushing.
    Map<String, String> quick =
        Map.of(
            "log.flush.interval.messages",
            Long.toString(Long.MAX_VALUE),
            "broker.session.timeout.ms",
            "60000");
    return EmbeddedBroker.start(Workspace.folder("kafka"), 0, quick).bootstrap();
  }
}
