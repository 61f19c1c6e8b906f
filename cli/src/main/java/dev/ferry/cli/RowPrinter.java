package dev.ferry.cli;

import static java.util.Objects.requireNonNull;

import dev.ferry.client.Row;
import dev.ferry.client.RunReader;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.RowJson;
import dev.ferry.feeds.values.RowView;
import dev.ferry.registry.WireFormat;
import dev.ferry.report.Report;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints runs as JSON Lines, each with the fields of the feed version that judged it. */
final class RowPrinter {
  private final RunReader reader;
  private final FeedVersions versions;
  private final @Nullable String onlyTable;
  private final OutputStream out;

  RowPrinter(
      RunReader reader, FeedVersions versions, @Nullable String onlyTable, OutputStream out) {
    this.reader = reader;
    this.versions = versions;
    this.onlyTable = onlyTable;
    this.out = new BufferedOutputStream(out, 64 << 10);
  }

  /** Prints nothing if retention has removed any of their rows. */
  void print(List<Report> runs) throws IOException {
    reader.requireRetained(runs);
    for (Report run : runs) {
      for (Table table : versions.version(requireNonNull(run.feedVersion())).tables()) {
        if (onlyTable == null || onlyTable.equals(table.name())) {
          print(run, table);
        }
      }
    }
    out.flush();
  }

  private void print(Report run, Table table) throws IOException {
    RowView view = new RowView(table.outputFields());
    RowJson json = new RowJson(view.fields(), onlyTable == null ? table.reportedName() : null, out);
    for (Row row : reader.rows(run, table.name())) {
      view.wrap(row.bytes(), WireFormat.PREFIX_BYTES);
      json.write(view);
    }
  }
}
