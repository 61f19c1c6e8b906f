package dev.ferry.feeds;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Finds the field that a column label or JSON key means: by its exact name or alias, or else in any
 * case and with spaces or hyphens for underscores.
 */
public final class ColumnMatcher {
  public static final int UNKNOWN = -1;

  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> folded = new HashMap<>();

  public ColumnMatcher(Table table) {
    for (int i = 0; i < table.fields().size(); i++) {
      Field field = table.fields().get(i);
      learn(field.name(), i);
      for (String alias : field.aliases()) {
        learn(alias, i);
      }
    }
  }

  /** The index of the field, or {@link #UNKNOWN}. */
  public int fieldOf(String label) {
    Integer index = exact.get(label);
    return index != null ? index : folded.getOrDefault(fold(label), UNKNOWN);
  }

  /**
   * The label under which a matched column's cells travel. A field with a {@code path} goes by
   * that, since in a JSON record its name may be the key of something else.
   */
  public static String labelOf(Field field) {
    return field.path() != null ? field.path() : field.name();
  }

  private void learn(String label, int index) {
    exact.putIfAbsent(label, index);
    // Fields that differ only in case or separators can be told apart only by their exact names.
    folded.merge(fold(label), index, (first, second) -> first.equals(second) ? first : UNKNOWN);
  }

  /** The form in which labels that differ only in case and separators are equal. */
  public static String fold(String label) {
    StringBuilder words = new StringBuilder(label.length());
    boolean gap = false;
    for (int i = 0; i < label.length(); i++) {
      char c = label.charAt(i);
      if (c == '_' || c == '-' || Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        gap = !words.isEmpty();
      } else if (Character.getType(c) != Character.FORMAT) {
        words.append(gap ? "_" : "").append(c);
        gap = false;
      }
    }
    return Normalizer.normalize(words, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }
}
