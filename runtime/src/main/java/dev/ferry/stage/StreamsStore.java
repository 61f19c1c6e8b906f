package dev.ferry.stage;

import dev.ferry.state.Store;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** A Kafka Streams store, as a core sees it. */
record StreamsStore(KeyValueStore<String, byte[]> store) implements Store {

  @Override
  public byte @Nullable [] get(String key) {
    return store.get(key);
  }

  @Override
  public void put(String key, byte[] value) {
    store.put(key, value);
  }

  @Override
  public void delete(String key) {
    // Unlike delete, this does not read the old value first.
    store.put(key, null);
  }

  @Override
  public List<Entry> range(String from, String to, int limit) {
    List<Entry> entries = new ArrayList<>();
    try (KeyValueIterator<String, byte[]> found = store.range(from, to)) {
      while (entries.size() < limit && found.hasNext()) {
        KeyValue<String, byte[]> entry = found.next();
        if (!entry.key.equals(to)) {
          entries.add(new Entry(entry.key, entry.value));
        }
      }
    }
    return entries;
  }
}
