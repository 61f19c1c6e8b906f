package dev.ferry.report;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One fault: what failed, where, and under which rule.
 *
 * @param row as a spreadsheet shows it; in JSON the record's number; in events the {@code seq}
 * @param line the physical line, where there is one
 * @param rule the name of the feed's rule, for a named rule
 * @param value what was received, cut at {@link #MAX_VALUE_LENGTH}; never that of a sensitive field
 */
public record Diagnostic(
    Step stage,
    Code code,
    @Nullable String part,
    @Nullable Long row,
    @Nullable Long line,
    @Nullable String field,
    @Nullable String rule,
    @Nullable String value,
    String message) {

  public static final int MAX_VALUE_LENGTH = 200;
  private static final int MAX_FIELD_LENGTH = 300;
  private static final int MAX_MESSAGE_LENGTH = 1000;

  public Diagnostic {
    field = field == null ? null : cut(field, MAX_FIELD_LENGTH);
    value = value == null ? null : cut(value, MAX_VALUE_LENGTH);
    message = cut(message, MAX_MESSAGE_LENGTH);
  }

  /** A fault of the run as a whole; the other methods place it more exactly. */
  public static Diagnostic of(Step stage, Code code, String message) {
    return new Diagnostic(stage, code, null, null, null, null, null, null, message);
  }

  public Diagnostic inPart(String part) {
    return new Diagnostic(stage, code, part, row, line, field, rule, value, message);
  }

  /** Places the fault on a row; {@code line} is 0 where the input has no lines. */
  public Diagnostic atRow(long row, long line) {
    Long physical = line == 0 ? null : line;
    return new Diagnostic(stage, code, part, row, physical, field, rule, value, message);
  }

  public Diagnostic inField(@Nullable String field) {
    return new Diagnostic(stage, code, part, row, line, field, rule, value, message);
  }

  public Diagnostic underRule(@Nullable String rule) {
    return new Diagnostic(stage, code, part, row, line, field, rule, value, message);
  }

  public Diagnostic withValue(@Nullable String value) {
    return new Diagnostic(stage, code, part, row, line, field, rule, value, message);
  }

  /** One line: {@code feed, part, row 7, field price: message [code]}. */
  public String describe(String feed) {
    StringJoiner place = new StringJoiner(", ").add(feed);
    if (part != null) {
      place.add(part);
    }
    if (row != null) {
      place.add("row " + row);
    }
    if (field != null) {
      place.add("field " + field);
    }
    return place + ": " + message + " [" + code + (rule == null ? "" : " " + rule) + "]";
  }

  /** The text, ending in an ellipsis if it had more than {@code length} characters. */
  public static String cut(String text, int length) {
    if (text.length() <= length || text.codePointCount(0, text.length()) <= length) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, length - 1)) + "…";
  }
}
