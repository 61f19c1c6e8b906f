package dev.ferry.validator.rules;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.expression.Expression;
import dev.ferry.feeds.expression.Outcome;
import dev.ferry.feeds.values.RowView;
import dev.ferry.feeds.values.ValueException;
import dev.ferry.feeds.values.Values;
import dev.ferry.report.Code;
import dev.ferry.report.Step;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Leaves out a row's dropped fields and appends its computed ones. */
final class RowTransform {
  private record Computed(Field field, Expression expression) {}

  private final int[] kept;
  private final List<Computed> computed;
  private final ByteWriter avro = new ByteWriter(1 << 10);

  RowTransform(Table table) {
    List<Field> fields = table.fields();
    kept =
        IntStream.range(0, fields.size())
            .filter(i -> !table.transform().drop().contains(fields.get(i).name()))
            .toArray();
    computed =
        table.transform().add().stream()
            .map(add ->
                new Computed(
                    add.field(), Expression.compile(add.expression(), fields, add.field().type())))
            .toList();
  }

  /** The published row, valid until the next call; null if a computed field has a fault. */
  @Nullable ByteWriter apply(RowView row, Violations faults) {
    avro.clear();
    for (int index : kept) {
      copy(row, index);
    }
    boolean whole = true;
    for (Computed field : computed) {
      whole &= compute(field, row, faults);
      if (avro.size() > RowRules.MAX_STAGED_BYTES) {
        // It will be refused for its size, so do not let it grow further.
        break;
      }
    }
    return whole ? avro : null;
  }

  private void copy(RowView row, int index) {
    Field field = row.fields().get(index);
    if (row.isNull(index)) {
      Values.writeEmpty(field, avro);
      return;
    }
    Values.markPresent(field, avro);
    switch (field.type()) {
      case STRING, UUID, DECIMAL ->
          avro.writeBytes(row.bytes(), row.offset(index), row.length(index));
      default -> avro.writeRaw(row.bytes(), row.offset(index), row.length(index));
    }
  }

  private boolean compute(Computed added, RowView row, Violations faults) {
    Outcome outcome = added.expression().evaluate(row);
    if (outcome instanceof Outcome.Failure failure) {
      report(added, Code.RULE, "cannot be computed: " + failure.reason(), row, faults);
      return false;
    }
    try {
      Values.write(
          added.field(), outcome instanceof Outcome.Value result ? result.value() : null, avro);
      return true;
    } catch (ValueException e) {
      report(added, Code.TYPE, String.valueOf(e.getMessage()), row, faults);
      return false;
    }
  }

  private static void report(
      Computed added, Code code, String message, RowView row, Violations faults) {
    Field field = added.field();
    faults.add(
        Step.TRANSFORM,
        code,
        field.name(),
        null,
        () ->
            new Violations.Detail(
                field.sensitive() ? null : Received.values(row, added.expression().inputs()),
                message));
  }
}
