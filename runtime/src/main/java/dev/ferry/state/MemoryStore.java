package dev.ferry.state;

import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A store on the heap. */
public final class MemoryStore implements Store {
  private final NavigableMap<String, byte[]> entries = new TreeMap<>();

  /** A store with the same entries, which later changes to this one do not reach. */
  public MemoryStore copy() {
    MemoryStore copy = new MemoryStore();
    copy.entries.putAll(entries);
    return copy;
  }

  public Set<String> keys() {
    return Collections.unmodifiableSet(entries.keySet());
  }

  @Override
  public byte @Nullable [] get(String key) {
    return entries.get(key);
  }

  @Override
  public void put(String key, byte[] value) {
    entries.put(key, value);
  }

  @Override
  public void delete(String key) {
    entries.remove(key);
  }

  @Override
  public List<Entry> range(String from, String to, int limit) {
    return entries.subMap(from, to).entrySet().stream()
        .limit(limit)
        .map(entry -> new Entry(entry.getKey(), entry.getValue()))
        .toList();
  }
}
