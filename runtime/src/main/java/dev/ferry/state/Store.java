package dev.ferry.state;

import dev.ferry.json.Json;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A sorted map from text to bytes. A value is never changed after it is put or got. */
public interface Store {

  /** One key and its value. */
  record Entry(String key, byte[] value) {}

  byte @Nullable [] get(String key);

  void put(String key, byte[] value);

  void delete(String key);

  /** The first {@code limit} entries whose keys are at least {@code from} and below {@code to}. */
  List<Entry> range(String from, String to, int limit);

  /** Every entry whose key starts with the prefix, which must end in an ASCII character. */
  default List<Entry> withPrefix(String prefix) {
    int last = prefix.length() - 1;
    String after = prefix.substring(0, last) + (char) (prefix.charAt(last) + 1);
    return range(prefix, after, Integer.MAX_VALUE);
  }

  default <T> Optional<T> read(String key, Class<T> type) {
    return Optional.ofNullable(get(key)).map(json -> Json.read(json, type));
  }

  default void write(String key, Object value) {
    put(key, Json.write(value));
  }
}
