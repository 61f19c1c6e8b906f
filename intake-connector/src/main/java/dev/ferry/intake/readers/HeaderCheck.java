package dev.ferry.intake.readers;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.report.Code;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reports what is wrong with a header. */
final class HeaderCheck {
  private HeaderCheck() {}

  /** Whether the rows below the header can be read. */
  static boolean passes(Header header, Reading reading) {
    reading.moveTo(header.row(), header.line());
    boolean distinct = labelsAreDistinct(header, reading);
    List<Field> missing = header.missing();
    if (!missing.isEmpty()) {
      // The row may be data that happens to hold a field's name.
      boolean quotable = !hasSensitiveField(reading.table()) && !header.unknown().isEmpty();
      String hint = quotable ? "; it has " + Reading.list(header.unknown()) : "";
      for (Field field : missing) {
        reading.fault(Code.MISSING_COLUMN, field.name(), "the header lacks this column" + hint);
      }
      return false;
    }
    if (Titles.holdData(header)) {
      reading.fault(
          Code.MALFORMED,
          null,
          "rows above this header look like data; if they are titles, set read.headerRow to "
              + header.row());
      return false;
    }
    reading.unknownColumns(header.unknown());
    int titles = header.titles().size();
    if (titles > 0) {
      reading.note(
          "skipped %s above the header in row %s"
              .formatted(titles == 1 ? "1 title row" : titles + " title rows", header.row()));
    }
    return distinct;
  }

  static boolean hasSensitiveField(Table table) {
    return table.fields().stream().anyMatch(Field::sensitive);
  }

  private static boolean labelsAreDistinct(Header header, Reading reading) {
    Map<String, Integer> firstColumns = new HashMap<>();
    boolean distinct = true;
    for (int column = 0; column < header.labelled(); column++) {
      Field field = header.fieldAt(column);
      String name = field != null ? field.name() : header.label(column);
      Integer first = name.isEmpty() ? null : firstColumns.putIfAbsent(name, column);
      if (first != null) {
        String message = "columns " + (first + 1) + " and " + (column + 1) + " have this label";
        reading.fault(Code.DUPLICATE_LABEL, name, message);
        distinct = false;
      }
    }
    return distinct;
  }
}
