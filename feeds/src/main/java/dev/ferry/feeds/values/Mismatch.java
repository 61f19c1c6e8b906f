package dev.ferry.feeds.values;

import dev.ferry.feeds.Field;
import dev.ferry.report.Diagnostic;

/**
 * Why a text is not a value of its field. It holds nothing of the text, so parsers keep theirs as
 * constants and a bad cell costs no more than a good one.
 *
 * @param advice what is wrong and which setting mends it; may be empty
 */
public record Mismatch(String expected, String advice) {
  private static final int SHOWN_LENGTH = 100;

  public Mismatch(String expected) {
    this(expected, "");
  }

  public Mismatch because(String advice) {
    return new Mismatch(expected, advice);
  }

  /** The message about this text, which is left out if the field is sensitive. */
  public String describe(Field field, String received) {
    String shown =
        field.sensitive()
            ? "a sensitive value"
            : '"' + Diagnostic.cut(received, SHOWN_LENGTH) + '"';
    return "expected " + expected + ", received " + shown + (advice.isEmpty() ? "" : ": " + advice);
  }
}
