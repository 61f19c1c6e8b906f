package dev.ferry.embedded.registry;

import static java.util.Objects.requireNonNull;

import dev.ferry.cluster.Cluster;
import dev.ferry.registry.CachingRegistry;
import dev.ferry.registry.RegistryException;
import dev.ferry.registry.StoredSchemas;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.avro.Schema;

/** The registry in a pipeline's own schemas topic. {@link RegistryRoutes} opens it to others. */
public final class EmbeddedRegistry extends CachingRegistry implements AutoCloseable {
  private final RegistryLog log;

  /** Makes no connection yet. */
  public EmbeddedRegistry(Cluster cluster) {
    log = new RegistryLog(cluster);
  }

  @Override
  protected int store(String subject, Schema schema) {
    return asClient(() -> log.<SubjectVersion>update(state -> state.register(subject, schema)))
        .id();
  }

  @Override
  protected Optional<Schema> fetch(int id) {
    return asClient(() -> log.query(state -> state.schema(id))).map(StoredSchemas::parse);
  }

  @Override
  public void close() {
    log.close();
  }

  RegistryLog log() {
    return log;
  }

  private static <T> T asClient(Supplier<T> request) {
    try {
      return request.get();
    } catch (Refusal refusal) {
      throw new RegistryException(
          refusal.reason().status, requireNonNull(refusal.getMessage()), refusal);
    }
  }
}
