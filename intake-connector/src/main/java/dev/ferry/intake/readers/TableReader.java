package dev.ferry.intake.readers;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.report.Code;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a table from delimited text or a worksheet: titles, header, data rows, trailer. */
final class TableReader {
  private TableReader() {}

  static void read(RowSource rows, Reading reading) throws IOException {
    Header header;
    try {
      header = readHeader(rows, reading.table());
      if (header != null && HeaderCheck.passes(header, reading)) {
        readData(rows, header, reading);
        return;
      }
    } catch (IOException e) {
      reading.moveTo(rows.row(), rows.line());
      throw e;
    }
    if (header == null) {
      throw noHeader(reading.table(), rows.row() <= 1 && !rows.next(new TextRow()));
    }
    reading.abandon();
  }

  private static @Nullable Header readHeader(RowSource rows, Table table) throws IOException {
    return table.read().header() ? HeaderSearch.find(rows, table) : new Header(table);
  }

  private static void readData(RowSource rows, Header header, Reading reading) throws IOException {
    long lastRow = Objects.requireNonNullElse(reading.table().read().lastRow(), Long.MAX_VALUE);
    DataRows data = new DataRows(header, rows, reading);
    while (rows.row() < lastRow && rows.next(data) && rows.row() <= lastRow) {
      data.endRow();
    }
    reading.out().discardRow();
    data.finish();
    if (rows.row() >= lastRow) {
      reading.note("nothing below row " + lastRow + " was read, as read.lastRow says");
    }
  }

  private static ReadFault noHeader(Table table, boolean empty) {
    String columns = Reading.list(table.fields().stream().map(Field::name).toList());
    Long given = table.read().headerRow();
    String cause =
        empty
            ? "the file is empty"
            : given != null
                ? "row " + given + " (read.headerRow) has none of them"
                : "none of the first "
                    + HeaderSearch.MAX_ROWS
                    + " rows has any of them; see read.header, read.headerRow and read.delimiter";
    return new ReadFault(
        Code.MISSING_HEADER, "expected a header with the columns " + columns + ", but " + cause);
  }
}
