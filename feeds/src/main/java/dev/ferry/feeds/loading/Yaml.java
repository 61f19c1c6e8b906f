package dev.ferry.feeds.loading;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a feed file says, without its layout. A scalar stays the text that was typed, so {@code no},
 * {@code 010} and {@code 1.10} are never turned into something else.
 */
sealed interface Yaml {

  int line();

  /** Appends a form that is the same for two files exactly if they say the same. */
  void appendCanonical(StringBuilder out);

  /** {@code blank} marks an unquoted {@code null}, {@code ~} or nothing at all. */
  record Scalar(int line, String text, boolean blank) implements Yaml {
    @Override
    public void appendCanonical(StringBuilder out) {
      out.append(blank ? '~' : '"').append(text.length()).append(':').append(text);
    }
  }

  record Sequence(int line, List<Yaml> items) implements Yaml {
    @Override
    public void appendCanonical(StringBuilder out) {
      out.append('[');
      for (Yaml item : items) {
        item.appendCanonical(out);
      }
      out.append(']');
    }
  }

  record Mapping(int line, Map<String, Entry> entries) implements Yaml {
    @Override
    public void appendCanonical(StringBuilder out) {
      out.append('{');
      for (Entry entry : new TreeMap<>(entries).values()) {
        entry.key().appendCanonical(out);
        entry.value().appendCanonical(out);
      }
      out.append('}');
    }
  }

  record Entry(Scalar key, Yaml value) {}
}
