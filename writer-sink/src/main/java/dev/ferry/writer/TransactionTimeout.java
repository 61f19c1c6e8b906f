package dev.ferry.writer;

import static java.util.Objects.requireNonNull;

import dev.ferry.cluster.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;

/** A run must be published within one transaction, so the writer asks for all the time there is. */
final class TransactionTimeout {
  private static final Duration KAFKA_DEFAULT = Duration.ofMinutes(15);

  private TransactionTimeout() {}

  static Duration longestAllowed(Admin admin) {
    Node broker = Futures.await(admin.describeCluster().nodes()).iterator().next();
    var resource = new ConfigResource(ConfigResource.Type.BROKER, broker.idString());
    try {
      Config config =
          requireNonNull(
              Futures.await(admin.describeConfigs(List.of(resource)).all()).get(resource));
      return Optional.ofNullable(config.get("transaction.max.timeout.ms"))
          .map(ConfigEntry::value)
          .map(millis -> Duration.ofMillis(Long.parseLong(millis)))
          .orElse(KAFKA_DEFAULT);
    } catch (AuthorizationException _) {
      // Managed clusters often hide their brokers' settings.
      return KAFKA_DEFAULT;
    }
  }
}
