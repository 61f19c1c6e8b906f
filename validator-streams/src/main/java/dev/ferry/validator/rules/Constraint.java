package dev.ferry.validator.rules;

import dev.ferry.feeds.values.RowView;
import dev.ferry.report.Code;
import dev.ferry.report.Step;
import java.util.function.Predicate;

/**
 * One constraint of one field.
 *
 * @param holds is asked only about a value that is not null
 * @param expected what completes the words "expected …"
 */
record Constraint(int field, Code code, Predicate<RowView> holds, String expected) {

  void check(RowView row, Violations out) {
    if (!holds.test(row)) {
      out.add(Step.VALIDATE, code, row.fields().get(field).name(), null, () -> detail(row));
    }
  }

  private Violations.Detail detail(RowView row) {
    return new Violations.Detail(
        row.fields().get(field).sensitive() ? null : row.text(field),
        "expected " + expected + ", received " + Received.value(row, field));
  }
}
