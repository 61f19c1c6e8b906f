package dev.ferry.normalizer;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.values.CellParser;
import dev.ferry.feeds.values.Mismatch;
import dev.ferry.feeds.values.Utf8;
import dev.ferry.feeds.values.Values;
import dev.ferry.normalizer.Cells.Cell;
import dev.ferry.report.Code;
import dev.ferry.wire.CellKind;
import org.jspecify.annotations.Nullable;

/** Writes one field of each row, and words the faults of its cell. */
final class FieldNormalizer {
  private final Field field;
  private final int index;
  private final RowFaults faults;
  private final CellParser parser;

  FieldNormalizer(Field field, int index, RowFaults faults) {
    this.field = field;
    this.index = index;
    this.faults = faults;
    parser = new CellParser(field);
  }

  /** Appends the field's Avro, which is empty if the cell has a fault. */
  void write(Cell cell, ByteWriter out) {
    if (cell.count == 0) {
      writeNull(cell, out);
    } else if (cell.count == 1 && holdsValue(cell.kind)) {
      writeValue(cell, out);
    } else {
      refuse(cell);
      Values.writeEmpty(field, out);
    }
  }

  private void writeValue(Cell cell, ByteWriter out) {
    int start = out.size();
    Mismatch mismatch = parser.parse(cell.kind, cell.bytes, cell.from, cell.to, out);
    if (mismatch != null) {
      Values.writeEmpty(field, out);
      fault(Code.TYPE).add(() -> shown(cell), () -> mismatch.describe(field, cell.text()));
    } else if (out.size() == start) {
      writeNull(cell, out);
    }
  }

  private void writeNull(Cell cell, ByteWriter out) {
    if (parser.writeDefault(out)) {
      return;
    }
    Values.writeEmpty(field, out);
    if (field.required()) {
      fault(Code.REQUIRED).add(() -> shown(cell), () -> whyNull(cell));
    }
  }

  private String whyNull(Cell cell) {
    if (cell.count == 0) {
      return "expected a value, received none";
    }
    if (Utf8.trimStart(cell.bytes, cell.from, cell.to) < cell.to) {
      return new Mismatch("a value", "the feed reads that as missing").describe(field, cell.text());
    }
    return "expected a value, received an empty string"
        + (cell.from < cell.to ? " after trimming" : "");
  }

  private void refuse(Cell cell) {
    if (cell.count > 1) {
      fault(Code.DUPLICATE_LABEL).add("the record has more than one key for this field");
    } else if (cell.kind == CellKind.ERROR) {
      fault(Code.TYPE).add(() -> null, cell::text);
    } else if (cell.kind == CellKind.NESTED) {
      // It is not shown, as it may hold the values of sensitive fields.
      fault(Code.TYPE)
          .add(
              cell.bytes[cell.from] == '['
                  ? "expected a single value, received a JSON array: set path to one element"
                  : "expected a single value, received a JSON object: set path to one key");
    }
  }

  private static boolean holdsValue(CellKind kind) {
    return kind != CellKind.MISSING && kind != CellKind.ERROR && kind != CellKind.NESTED;
  }

  private RowFaults.Kind fault(Code code) {
    return faults.kind(code, index, null);
  }

  private @Nullable String shown(Cell cell) {
    return field.sensitive() || cell.count == 0 ? null : cell.text();
  }
}
