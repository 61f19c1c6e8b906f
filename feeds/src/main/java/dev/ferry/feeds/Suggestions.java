package dev.ferry.feeds;

import static java.util.Comparator.comparingInt;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
public final class Suggestions {
  private static final int LONGEST_COMPARED = 60;
  private static final int MOST_LISTED = 25;

  private Suggestions() {}

  /** A clause that names the nearest of the choices, and all of them if none is near. */
  public static String nearest(String typed, List<String> choices) {
    String nearest = Collections.min(choices, comparingInt(choice -> distance(typed, choice)));
    boolean near = distance(typed, nearest) <= Math.max(2, typed.length() / 3);
    return near || choices.size() > MOST_LISTED
        ? "did you mean \"" + nearest + "\"?"
        : "the nearest is \"" + nearest + "\", of " + String.join(", ", choices);
  }

  /** Levenshtein's, ignoring case. */
  private static int distance(String first, String second) {
    String a = comparable(first);
    String b = comparable(second);
    int[] above = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int[] row = new int[above.length];
      row[0] = i + 1;
      for (int j = 0; j < b.length(); j++) {
        int replaced = above[j] + (a.charAt(i) == b.charAt(j) ? 0 : 1);
        row[j + 1] = Math.min(replaced, 1 + Math.min(row[j], above[j + 1]));
      }
      above = row;
    }
    return above[b.length()];
  }

  private static String comparable(String name) {
    return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
  }
}
