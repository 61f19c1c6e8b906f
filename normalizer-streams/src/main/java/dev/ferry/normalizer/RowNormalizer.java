package dev.ferry.normalizer;

import static dev.ferry.wire.RowFault.EVERY_FIELD;
import static dev.ferry.wire.RowFault.NO_FIELD;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.Values;
import dev.ferry.report.Code;
import dev.ferry.report.Origin;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Limits;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawRows;
import dev.ferry.wire.RowFault;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns one table's raw rows into Avro, with the faults of each. */
final class RowNormalizer {
  private static final int MAX_AVRO_BYTES = 2 * Limits.ROW_BYTES;
  private static final String TOO_LARGE =
      "the row's values are larger than the limit of " + (MAX_AVRO_BYTES >> 20) + " MiB";

  private final Table table;
  private final boolean hasSensitiveField;
  private final Columns columns;
  private final Cells cells;
  private final FieldNormalizer[] fields;
  private final RowFaults faults;
  private final ByteWriter avro = new ByteWriter(1024);
  private final Set<String> ignored = new TreeSet<>();
  private boolean reportsUnknown;
  private boolean misshapen;

  RowNormalizer(Table table, int describedPerKind) {
    this.table = table;
    hasSensitiveField = table.fields().stream().anyMatch(Field::sensitive);
    columns = new Columns(table);
    cells = new Cells(table.fields().size());
    faults = new RowFaults(describedPerKind);
    fields = new FieldNormalizer[table.fields().size()];
    Arrays.setAll(fields, i -> new FieldNormalizer(table.fields().get(i), i, faults));
  }

  void beginChunk(RawChunk chunk) {
    columns.use(chunk.columns());
    // Intake sees all the columns of a file or a pull, and reports each unknown one once.
    reportsUnknown = chunk.envelope().origin() == Origin.EVENTS;
    faults.beginChunk();
    ignored.clear();
  }

  /** Reads the current row, or refuses it with this message. */
  void normalize(RawRows raw, @Nullable String refusal) {
    faults.beginRow();
    cells.clear();
    avro.clear();
    misshapen = false;
    String malformed = refusal != null ? refusal : gather(raw);
    if (malformed != null) {
      refuse(malformed);
    } else if (misshapen && hasSensitiveField) {
      writeEmptyRow();
    } else {
      writeFields();
    }
  }

  ByteWriter avro() {
    return avro;
  }

  List<RowFault> faults() {
    return faults.ofRow();
  }

  /** The keys of events that have had a value in this chunk, and are no field's. */
  List<String> ignored() {
    return List.copyOf(ignored);
  }

  /** Gives each field its cell, and returns why the row cannot be read, if it cannot. */
  private @Nullable String gather(RawRows raw) {
    boolean extra = false;
    while (raw.nextCell()) {
      switch (raw.kind()) {
        case MALFORMED -> {
          return raw.text();
        }
        case EXTRA -> {
          if (!extra) {
            extraCell(raw);
          }
          extra = true;
        }
        case MISSING -> missingCell(columns.at(raw.column()));
        default -> route(raw, columns.at(raw.column()));
      }
    }
    return null;
  }

  private void route(RawRows raw, Columns.Column column) {
    if (column.field() != ColumnMatcher.UNKNOWN) {
      cells.put(column.field(), raw.kind(), raw.bytes(), raw.offset(), raw.length());
    }
    if (column.paths() != null) {
      column.paths().extract(raw, cells);
    } else if (column.field() == ColumnMatcher.UNKNOWN && reportsUnknown) {
      unknownColumn(column.label());
    }
  }

  private void unknownColumn(String label) {
    if (table.read().rejectUnknownColumns()) {
      faults.kind(Code.UNKNOWN_COLUMN, NO_FIELD, label).add("the feed has no such column");
    } else {
      ignored.add(label);
    }
  }

  // The cells of a short or long row may have moved, so a sensitive value could be under any
  // field. Such a row is then not looked at any further.

  private void extraCell(RawRows raw) {
    misshapen = true;
    faults
        .kind(Code.EXTRA_CELL, hasSensitiveField ? EVERY_FIELD : NO_FIELD, null)
        .add(
            () -> hasSensitiveField ? null : raw.text(),
            () -> "the row has more cells than the header; a value with a separator needs quotes");
  }

  private void missingCell(Columns.Column column) {
    misshapen = true;
    int field = column.field();
    boolean known = field != ColumnMatcher.UNKNOWN;
    if (known) {
      cells.put(field, CellKind.MISSING, "");
    }
    faults
        .kind(
            Code.MISSING_CELL,
            hasSensitiveField ? EVERY_FIELD : known ? field : NO_FIELD,
            known ? table.fields().get(field).name() : column.label())
        .add("the row ends before this column");
  }

  private void writeFields() {
    for (int i = 0; i < fields.length; i++) {
      fields[i].write(cells.of(i), avro);
      // Paths, maps and composing can all make a row larger than it came.
      if (avro.size() > MAX_AVRO_BYTES) {
        refuse(TOO_LARGE);
        return;
      }
    }
  }

  private void refuse(String message) {
    faults.retract();
    faults.kind(Code.MALFORMED, EVERY_FIELD, null).add(message);
    writeEmptyRow();
  }

  private void writeEmptyRow() {
    avro.clear();
    table.fields().forEach(field -> Values.writeEmpty(field, avro));
  }
}
