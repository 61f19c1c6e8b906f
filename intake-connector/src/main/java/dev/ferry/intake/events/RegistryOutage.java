package dev.ferry.intake.events;

import dev.ferry.registry.RegistryException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The partitions that wait at an Avro event whose schema the registry cannot give. Thread-safe. */
final class RegistryOutage {
  private static final Logger LOG = LoggerFactory.getLogger(RegistryOutage.class);

  private final Map<TopicPartition, String> waiting = new ConcurrentHashMap<>();

  void blocked(TopicPartition partition, RegistryException cause) {
    String problem = partition + " waits for the schema registry: " + cause.getMessage();
    if (waiting.put(partition, problem) == null) {
      LOG.warn("{}", problem);
    }
  }

  void passed(TopicPartition partition) {
    waiting.remove(partition);
  }

  Optional<String> problem() {
    return waiting.values().stream().findFirst();
  }
}
