package dev.ferry.intake.readers;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.ManifestPolicy;
import dev.ferry.feeds.ReadOptions;
import dev.ferry.feeds.Table;
import dev.ferry.report.Code;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a table from delimited text or a worksheet: titles, header, data rows, trailer. */
final class TableReader {
  private final RowSource rows;
  private final ManifestPolicy.@Nullable Trailer trailerPolicy;
  private final Reading reading;
  private final ReadOptions options;

  TableReader(RowSource rows, ManifestPolicy.@Nullable Trailer trailerPolicy, Reading reading) {
    this.rows = rows;
    this.trailerPolicy = trailerPolicy;
    this.reading = reading;
    options = reading.table().read();
  }

  void read() throws IOException {
    Table table = reading.table();
    try {
      Header header = options.header() ? HeaderSearch.find(rows, table) : new Header(table);
      if (header == null) {
        reportNoHeader();
      } else if (HeaderCheck.passes(header, reading)) {
        readData(header);
        return;
      }
      reading.abandon();
    } catch (IOException e) {
      reading.moveTo(rows.row(), rows.line());
      throw e;
    }
  }

  private void readData(Header header) throws IOException {
    long lastRow = Objects.requireNonNullElse(options.lastRow(), Long.MAX_VALUE);
    SumRow sumRow = new SumRow();
    DataRows data = new DataRows(header, rows, sumRow, reading);
    TrailerWatch watch =
        trailerPolicy == null ? null : new TrailerWatch(trailerPolicy, data, reading);
    CellSink sink = watch != null ? watch : data;
    boolean trailerFound = false;
    while (!trailerFound && rows.row() < lastRow && rows.next(sink) && rows.row() <= lastRow) {
      trailerFound = watch != null && watch.endsData(rows);
      data.endRow();
    }
    reading.out().discardRow();
    data.finish();
    if (trailerPolicy != null && !trailerFound) {
      TrailerWatch.reportMissing(trailerPolicy, reading);
    } else if (trailerPolicy == null && options.lastRow() == null) {
      sumRow.report(header, reading);
    }
    if (!trailerFound && rows.row() >= lastRow) {
      reading.note("nothing below row " + lastRow + " was read, as read.lastRow says");
    }
  }

  private void reportNoHeader() {
    List<String> names = reading.table().fields().stream().map(Field::name).toList();
    String where =
        options.headerRow() != null
            ? "row " + options.headerRow() + " (read.headerRow) has none of them"
            : rows.row() == 0
                ? "the file is empty"
                : "no row near the top has any of them; see read.header, read.headerRow and"
                    + " read.delimiter";
    reading.fault(
        Code.MISSING_HEADER,
        null,
        "expected a header with the columns " + Reading.list(names) + ", but " + where);
  }
}
