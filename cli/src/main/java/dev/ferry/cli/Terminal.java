package dev.ferry.cli;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** What is needed to print safely for people. */
final class Terminal {
  private Terminal() {}

  /** Whether standard error is a terminal; the launcher script can tell, and Java cannot. */
  static boolean showsProgress() {
    return Boolean.getBoolean("ferry.terminal");
  }

  /** Whether someone is there to see a question and type its answer. */
  static boolean takesAnswers() {
    return showsProgress() && Boolean.getBoolean("ferry.keyboard");
  }

  /** One line, in which a supplier's control characters are shown and not obeyed. */
  static String plain(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean reordersText = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      if (c == '\n') {
        shown.append("\\n");
      } else if (Character.isISOControl(c) || reordersText) {
        shown.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  static void warn(PrintWriter err, String message) {
    err.println("ferry: " + plain(message));
  }

  /** Such as {@code 1 row} or {@code 2,000 rows}. */
  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Prints lines of cells in aligned columns. */
  static void printTable(PrintWriter out, List<List<String>> lines) {
    int[] widths = new int[lines.getFirst().size()];
    for (List<String> line : lines) {
      Arrays.setAll(widths, i -> Math.max(widths[i], plain(line.get(i)).length()));
    }
    for (List<String> line : lines) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = plain(line.get(i));
        text.append(cell).append(" ".repeat(widths[i] - cell.length() + 2));
      }
      out.println(text.toString().stripTrailing());
    }
  }
}
