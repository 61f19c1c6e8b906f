package dev.ferry.validator.rules;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.RowView;
import dev.ferry.report.Code;
import dev.ferry.report.Step;
import dev.ferry.wire.Limits;
import dev.ferry.wire.StagedChunker;
import org.jspecify.annotations.Nullable;

/** Checks and transforms the rows of one table. Not thread-safe, and costly to make: keep it. */
public final class RowRules {
  static final int MAX_STAGED_BYTES = 2 * Limits.ROW_BYTES;

  private final Constraint[] constraints;
  private final NamedRule[] rules;
  private final @Nullable RowTransform transform;
  private final @Nullable RecordKey key;

  /** {@code table} is one of the feed's. */
  public RowRules(Feed feed, Table table) {
    constraints = FieldConstraints.of(table.fields()).toArray(Constraint[]::new);
    rules =
        table.rules().stream()
            .map(rule -> new NamedRule(rule, table.fields()))
            .toArray(NamedRule[]::new);
    transform = table.transform().keepsValues() ? null : new RowTransform(table);
    key = table.primaryKey().isEmpty() ? null : new RecordKey(table);
  }

  /**
   * Reports each constraint and rule that the row breaks, but for {@code required} and those that
   * involve other rows.
   *
   * @param spoiled the fields that already have a fault, and so have no value to judge
   */
  public void check(RowView row, boolean[] spoiled, Violations out) {
    for (Constraint constraint : constraints) {
      if (!spoiled[constraint.field()] && !row.isNull(constraint.field())) {
        constraint.check(row, out);
      }
    }
    for (NamedRule rule : rules) {
      rule.check(row, spoiled, out);
    }
  }

  /** Appends a valid row as it will be published; or reports why it cannot, and appends nothing. */
  public void stage(RowView row, long rowNumber, StagedChunker out, Violations faults) {
    if (transform == null) {
      append(row, rowNumber, row.bytes(), row.start(), row.end() - row.start(), out, faults);
      return;
    }
    ByteWriter avro = transform.apply(row, faults);
    if (avro != null) {
      append(row, rowNumber, avro.array(), 0, avro.size(), out, faults);
    }
  }

  private void append(
      RowView row,
      long rowNumber,
      byte[] avro,
      int offset,
      int length,
      StagedChunker out,
      Violations faults) {
    ByteWriter keyBytes = key == null ? null : key.of(row);
    int size = length + (keyBytes == null ? 0 : keyBytes.size());
    if (size <= MAX_STAGED_BYTES) {
      out.add(rowNumber, keyBytes, avro, offset, length);
      return;
    }
    String message =
        "expected a published row and key of at most "
            + MAX_STAGED_BYTES
            + " bytes, received "
            + size;
    faults.add(
        Step.TRANSFORM, Code.CAPACITY, null, null, () -> new Violations.Detail(null, message));
  }
}
