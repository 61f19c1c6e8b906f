package dev.ferry.postgres;

import static java.util.Objects.requireNonNull;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.client.Row;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.ValueText;
import dev.ferry.report.Report;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/**
 * Streams runs from Kafka into a table with {@code COPY}. One thread keeps both ends busy: the
 * consumer has its next fetch under way, and the database works through the socket's buffer.
 */
final class RowCopier {
  private static final int BATCH_BYTES = 64 << 10;

  private final Sql sql;
  private final Columns columns;
  private final AcceptedRuns runs;
  private final FeedVersions versions;
  private final ByteWriter batch = new ByteWriter(2 * BATCH_BYTES);

  RowCopier(Sql sql, Columns columns, AcceptedRuns runs, FeedVersions versions) {
    this.sql = sql;
    this.columns = columns;
    this.runs = runs;
    this.versions = versions;
  }

  /**
   * Copies the runs in order, and returns the number of rows.
   *
   * @param numberColumn if given, it takes each row's place among them all, from 0
   */
  long copy(List<Report> added, Relation.Name into, @Nullable String numberColumn)
      throws SQLException {
    String command =
        "copy %s (%s%s) from stdin"
            .formatted(
                into,
                Sql.list("", columns.names()),
                numberColumn == null ? "" : ", " + numberColumn);
    long copied = 0;
    for (Report run : added) {
      Optional<Table> written =
          versions.version(requireNonNull(run.feedVersion())).findTable(columns.table().name());
      if (written.isEmpty()) {
        continue;
      }
      CopyLines lines = new CopyLines(columns, run, written.get().outputFields());
      try {
        CopyIn copy = sql.copy(command);
        send(run, lines, copy, numberColumn != null, copied);
        copied += copy.endCopy();
      } catch (SQLException e) {
        if (SqlErrors.willPass(e)) {
          throw e;
        }
        Refusal.Place place = placeOf(e, run, into);
        String remedy = SqlErrors.isOverflow(e) ? columns.howToWiden(place.field()) : "";
        throw new Refusal(SqlErrors.describe(e, columns.feed()) + remedy, place);
      }
    }
    return copied;
  }

  private void send(Report run, CopyLines lines, CopyIn copy, boolean numbered, long first)
      throws SQLException {
    long sent = 0;
    for (Row row : rowsOf(run)) {
      lines.append(row, batch);
      if (numbered) {
        batch.writeByte('\t');
        ValueText.append(first + sent, batch);
      }
      batch.writeByte('\n');
      sent++;
      if (batch.size() >= BATCH_BYTES) {
        flush(copy);
      }
    }
    flush(copy);
  }

  private void flush(CopyIn copy) throws SQLException {
    copy.writeToCopy(batch.array(), 0, batch.size());
    batch.clear();
  }

  private Refusal.Place placeOf(SQLException error, Report run, Relation.Name table) {
    Optional<SqlErrors.CopyLine> line = SqlErrors.copyLine(error, table.table());
    Row.Source row =
        line.flatMap(found ->
                StreamSupport.stream(rowsOf(run).spliterator(), false)
                    .skip(found.number() - 1)
                    .findFirst())
            .map(Row::source)
            .orElse(null);
    String column = line.map(SqlErrors.CopyLine::column).orElse(SqlErrors.column(error));
    return new Refusal.Place(run, row, columns.fieldIn(column));
  }

  private Iterable<Row> rowsOf(Report run) {
    return runs.rows(run, columns.table().name());
  }
}
