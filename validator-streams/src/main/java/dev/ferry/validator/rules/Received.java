package dev.ferry.validator.rules;

import static java.util.stream.Collectors.joining;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.values.RowView;
import dev.ferry.report.Diagnostic;
import java.util.Arrays;

/** Words a row's values for a message. A sensitive value is never shown. */
final class Received {
  private static final int SHOWN_LENGTH = 100;

  private Received() {}

  static String value(RowView row, int index) {
    Field field = row.fields().get(index);
    if (row.isNull(index)) {
      return "null";
    }
    if (field.sensitive()) {
      return "a sensitive value";
    }
    String text = Diagnostic.cut(row.text(index), SHOWN_LENGTH);
    return field.type() == FieldType.STRING ? '"' + text + '"' : text;
  }

  /** Such as {@code status = "shipped", shipped_on = null}. */
  static String values(RowView row, int[] indexes) {
    return Arrays.stream(indexes)
        .mapToObj(index -> row.fields().get(index).name() + " = " + value(row, index))
        .collect(joining(", "));
  }
}
