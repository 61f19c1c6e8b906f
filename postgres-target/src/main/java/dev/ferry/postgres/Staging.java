package dev.ferry.postgres;

import static java.util.stream.Collectors.joining;

import dev.ferry.client.Row;
import dev.ferry.feeds.FieldType;
import dev.ferry.report.Mode;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs held in a temporary table, from which they are merged into a table by its key. */
final class Staging {
  private static final String ORDER = "_ferry_order";

  private final Sql sql;
  private final Columns columns;
  private final Relation.Name name;
  private final List<Report> runs;
  private final long rows;

  Staging(Sql sql, Columns columns, RowCopier copier, List<Report> runs) throws SQLException {
    this.sql = sql;
    this.columns = columns;
    this.runs = runs;
    name =
        new Relation.Name(
            "pg_temp", "_ferry_stage_" + columns.feed().tables().indexOf(columns.table()));
    sql.execute(
        "create temporary table %s on commit drop as select %s, 0::bigint as %s from %s with no data"
            .formatted(name, Sql.list("", columns.names()), ORDER, columns.relation().name()));
    rows = copier.copy(runs, name, ORDER);
  }

  /** Upserts the staged rows; with a version field, not over newer ones. */
  void upsert() throws SQLException {
    merge(
        columns
            .version()
            .map(slot ->
                "%1$s is null or %2$s >= %1$s"
                    .formatted(versionIn("t", slot), versionIn("excluded", slot)))
            .orElse("true"));
  }

  /**
   * Makes the stored row of each staged key equal to the staged one, and leaves alone one that is.
   */
  void overwrite() throws SQLException {
    merge(
        "row(%s)::text <> row(%s)::text"
            .formatted(Sql.list("t.", columns.names()), Sql.list("excluded.", columns.names())));
  }

  /**
   * The condition that the key of a stored row {@code t} is not staged, ready to be planned well.
   */
  String lacksKey() throws SQLException {
    String sameKey =
        columns.key().stream()
            .map(column -> "s.%1$s = t.%1$s".formatted(Sql.quote(column)))
            .collect(joining(" and "));
    sql.execute("analyze %s (%s)".formatted(name, Sql.list("", columns.key())));
    return "not exists (select from %s as s where %s)".formatted(name, sameKey);
  }

  private void merge(String condition) throws SQLException {
    sql.execute("savepoint merging");
    try {
      merge(condition, 0, rows);
    } catch (SQLException e) {
      if (!SqlErrors.isOfARow(e)) {
        throw e;
      }
      throw findRefusedRow(condition, e);
    }
  }

  private void merge(String condition, long from, long to) throws SQLException {
    String all = Sql.list("", columns.names());
    sql.execute(
        """
        insert into %s as t (%s) select %s from (%s) as winners where %s >= %s and %s < %s
        on conflict (%s) do update set (%s) = row(%s) where %s\
        """
            .formatted(
                columns.relation().name(),
                all,
                all,
                winners(),
                ORDER,
                from,
                ORDER,
                to,
                Sql.list("", columns.key()),
                all,
                Sql.list("excluded.", columns.names()),
                condition));
  }

  /** For each key, the row that upserting the runs one after another would leave. */
  private String winners() {
    if (runs.size() < 2 || columns.feed().mode() != Mode.UPSERT) {
      return "select * from " + name;
    }
    String key = Sql.list("", columns.key());
    String newest =
        columns.version().map(slot -> versionIn("s", slot) + " desc nulls last, ").orElse("");
    return "select distinct on (%s) * from %s as s order by %s, %s%s desc"
        .formatted(key, name, key, newest, ORDER);
  }

  /** Compared as the feed's type, whatever type and collation the column has. */
  private static String versionIn(String alias, Columns.Slot slot) {
    return "%s.%s::%s%s"
        .formatted(
            alias,
            Sql.quote(slot.column().name()),
            Tables.typeOf(slot.field()),
            slot.field().type() == FieldType.STRING ? " collate \"C\"" : "");
  }

  /** An insert does not say which row it failed on, so the rows are halved until one is left. */
  private Refusal findRefusedRow(String condition, SQLException error) throws SQLException {
    long from = 0;
    long to = rows;
    while (to - from > 1) {
      long middle = from + (to - from) / 2;
      sql.execute("rollback to savepoint merging");
      try {
        merge(condition, from, middle);
        sql.execute("release savepoint merging; savepoint merging");
        from = middle;
      } catch (SQLException e) {
        if (!SqlErrors.isOfARow(e)) {
          throw e;
        }
        error = e;
        to = middle;
      }
    }
    sql.execute("rollback to savepoint merging");
    String field = columns.fieldIn(SqlErrors.column(error));
    List<Refusal.Place> places =
        sql.query(
            "select _ferry_run, _ferry_part, _ferry_row::bigint from %s where %s = ?"
                .formatted(name, ORDER),
            row -> placeOf(row.getString(1), row.getString(2), row.getLong(3), field),
            from);
    return new Refusal(
        SqlErrors.describe(error, columns.feed()), places.isEmpty() ? null : places.getFirst());
  }

  private Refusal.Place placeOf(String runId, String part, long row, @Nullable String field) {
    Report run =
        runs.stream().filter(staged -> staged.run().equals(runId)).findFirst().orElseThrow();
    int index = run.parts().stream().map(Part::name).toList().indexOf(part);
    return new Refusal.Place(run, index < 0 ? null : new Row.Source(index, row), field);
  }
}
