package dev.ferry.feeds.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fixed map that is looked up by UTF-8 bytes, whether their accents are composed or not. */
final class TextTable<V> {
  private record Entry<V>(byte[] key, V value, @Nullable Entry<V> next) {}

  private final List<@Nullable Entry<V>> buckets;
  private int longest = -1;

  TextTable(Map<String, V> entries) {
    int size = Integer.highestOneBit(4 * entries.size() + 1);
    buckets = new ArrayList<>(Collections.nCopies(size, null));
    entries.forEach((key, value) -> {
      put(Normalizer.normalize(key, Normalizer.Form.NFD), value);
      put(Normalizer.normalize(key, Normalizer.Form.NFC), value);
    });
    // Last, so that a key exactly as written wins.
    entries.forEach(this::put);
  }

  @Nullable V get(byte[] text, int from, int to) {
    if (to - from > longest) {
      return null;
    }
    for (Entry<V> entry = buckets.get(bucket(text, from, to)); entry != null; entry = entry.next) {
      if (Arrays.equals(entry.key, 0, entry.key.length, text, from, to)) {
        return entry.value;
      }
    }
    return null;
  }

  private void put(String text, V value) {
    byte[] key = text.getBytes(UTF_8);
    int bucket = bucket(key, 0, key.length);
    buckets.set(bucket, new Entry<>(key, value, buckets.get(bucket)));
    longest = Math.max(longest, key.length);
  }

  private int bucket(byte[] text, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + text[i];
    }
    return hash & (buckets.size() - 1);
  }
}
