package dev.ferry.registry;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;

/** Asks for each ID and schema once. A miss is asked for again, since the ID may come to exist. */
public abstract class CachingRegistry implements SchemaRegistry {
  // By text, because Schema.equals overlooks docs and aliases.
  private record Registration(String subject, String schema) {}

  private final Map<Registration, Integer> ids = new ConcurrentHashMap<>();
  private final Map<Integer, Schema> schemas = new ConcurrentHashMap<>();

  protected abstract int store(String subject, Schema schema);

  protected abstract Optional<Schema> fetch(int id);

  @Override
  public final int register(String subject, Schema schema) {
    Registration registration = new Registration(subject, schema.toString());
    Integer id = ids.get(registration);
    if (id == null) {
      id = store(subject, schema);
      ids.put(registration, id);
    }
    return id;
  }

  @Override
  public final Optional<Schema> schema(int id) {
    return Optional.ofNullable(schemas.get(id))
        .or(() -> fetch(id).map(fetched -> schemas.computeIfAbsent(id, absent -> fetched)));
  }
}
