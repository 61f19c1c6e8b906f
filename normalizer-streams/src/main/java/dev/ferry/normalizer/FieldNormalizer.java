package dev.ferry.normalizer;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Spelling;
import dev.ferry.feeds.values.Mismatch;
import dev.ferry.feeds.values.TextTable;
import dev.ferry.feeds.values.Utf8;
import dev.ferry.feeds.values.ValueParser;
import dev.ferry.feeds.values.Values;
import dev.ferry.normalizer.Cells.Cell;
import dev.ferry.report.Code;
import dev.ferry.wire.CellKind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes one field's cell through trimming, {@code map}, {@code missingValues} and its type. */
final class FieldNormalizer {
  /** Stands for null among the replacements; no value's Avro is empty. */
  private static final byte[] MISSING = {};

  private final Field field;
  private final int index;
  private final RowFaults faults;
  private final ValueParser parser;
  private final boolean trims;
  private final TextTable<byte[]> replacements;
  private final byte @Nullable [] defaultValue;

  FieldNormalizer(Field field, int index, RowFaults faults) {
    this.field = field;
    this.index = index;
    this.faults = faults;
    parser = ValueParser.of(field);
    Spelling spelling = field.spelling();
    // Only in a string can the spaces around a value mean anything.
    trims = spelling.trim() || field.type() != FieldType.STRING;
    defaultValue = spelling.defaultValue() == null ? null : encode(spelling.defaultValue());
    Map<String, byte[]> known = new HashMap<>();
    spelling.missingValues().forEach(text -> known.put(text, MISSING));
    spelling
        .map()
        .forEach(
            (from, to) ->
                known.put(from, spelling.missingValues().contains(to) ? MISSING : encode(to)));
    replacements = new TextTable<>(known);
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
    byte[] text = cell.bytes;
    int from = trims ? Utf8.trimStart(text, cell.from, cell.to) : cell.from;
    int to = trims ? Utf8.trimEnd(text, from, cell.to) : cell.to;
    byte[] replacement = replacements.get(text, from, to);
    if (replacement == null) {
      int start = out.size();
      Values.markPresent(field, out);
      Mismatch mismatch = parser.parse(cell.kind, text, from, to, out);
      if (mismatch != null) {
        out.resize(start);
        Values.writeEmpty(field, out);
        fault(Code.TYPE).add(() -> shown(cell), () -> mismatch.describe(field, cell.text()));
      }
    } else if (replacement.length == 0) {
      writeNull(cell, out);
    } else {
      out.writeRaw(replacement);
    }
  }

  private void writeNull(Cell cell, ByteWriter out) {
    if (defaultValue != null) {
      out.writeRaw(defaultValue);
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

  private byte[] encode(String text) {
    ByteWriter avro = new ByteWriter(16);
    Values.write(field, Values.parse(field, text), avro);
    return avro.toArray();
  }
}
