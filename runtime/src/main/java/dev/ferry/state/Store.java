package dev.ferry.state;

import dev.ferry.json.Json;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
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

  /** The entries whose keys start with the prefix, in order, fetched a few at a time. */
  default Iterable<Entry> withPrefix(String prefix) {
    int pageSize = 32;
    String end = after(prefix);
    return () ->
        new Iterator<>() {
          private List<Entry> page = range(prefix, end, pageSize);
          private int next;

          @Override
          public boolean hasNext() {
            if (next == pageSize) {
              page = range(page.get(next - 1).key() + '\0', end, pageSize);
              next = 0;
            }
            return next < page.size();
          }

          @Override
          public Entry next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            return page.get(next++);
          }
        };
  }

  /** The first key after all those with this prefix, which must end in an ASCII character. */
  static String after(String prefix) {
    int last = prefix.length() - 1;
    return prefix.substring(0, last) + (char) (prefix.charAt(last) + 1);
  }

  /** A number as part of a key, such that keys sort as the numbers do. */
  static String sortable(long number) {
    return HexFormat.of().toHexDigits(number);
  }

  default <T> Optional<T> read(String key, Class<T> type) {
    return Optional.ofNullable(get(key)).map(json -> Json.read(json, type));
  }

  default void write(String key, Object value) {
    put(key, Json.write(value));
  }
}
