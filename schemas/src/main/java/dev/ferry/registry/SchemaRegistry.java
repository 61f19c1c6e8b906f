package dev.ferry.registry;

import java.util.Optional;
import org.apache.avro.Schema;

/** What Ferry needs from a schema registry. Implementations are thread-safe. */
public interface SchemaRegistry {

  /**
   * Adds the schema to the subject, unless it is there already, and returns its ID.
   *
   * @throws RegistryException if the registry refuses it or cannot be reached
   */
  int register(String subject, Schema schema);

  /**
   * The schema with this ID, the same instance each time; empty if the registry has none.
   *
   * @throws RegistryException if the registry cannot be reached
   */
  Optional<Schema> schema(int id);
}
