package dev.ferry.intake.pulls.jdbc;

import static java.util.Objects.requireNonNull;

import dev.ferry.feeds.CursorType;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.JdbcSource;
import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.SqlQuery;
import dev.ferry.feeds.Table;
import dev.ferry.intake.pulls.extract.ColumnCheck;
import dev.ferry.intake.pulls.extract.Extracted;
import dev.ferry.intake.pulls.extract.Extractor;
import dev.ferry.intake.pulls.extract.SourceFault;
import dev.ferry.wire.RawChunker;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;

/** Streams a query's rows, after counting them in the same snapshot. */
public final class JdbcExtractor implements Extractor {
  /** SQLSTATE classes whose messages quote no data: connection, transaction, syntax, operator. */
  private static final List<String> WITHOUT_VALUES = List.of("08", "25", "40", "42", "53", "57");

  private static final String CANCELLED = "57014";

  private final JdbcSource source;
  private final Table table;
  private final Environment environment;

  public JdbcExtractor(JdbcSource source, Table table, Environment environment) {
    this.source = source;
    this.table = table;
    this.environment = environment;
  }

  @Override
  public Extracted extract(@Nullable Long since, RawChunker rows) throws SourceFault {
    String doing = "`countQuery` failed";
    try (Connection connection = Snapshots.open(source, environment)) {
      Extracted.Total total = count(connection, since);
      doing = "`query` failed";
      Extracted extracted;
      try (PreparedStatement query = prepare(connection, source.query(), since);
          ResultSet result = query.executeQuery()) {
        extracted = copy(result, rows, total);
      }
      // Some drivers refuse to close a connection in a transaction.
      connection.rollback();
      return extracted;
    } catch (SQLException e) {
      throw new SourceFault(doing + ": " + describe(e));
    }
  }

  private Extracted copy(ResultSet result, RawChunker rows, Extracted.@Nullable Total total)
      throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<String> labels = new ArrayList<>();
    for (int index = 1; index <= columns.getColumnCount(); index++) {
      labels.add(columns.getColumnLabel(index));
    }
    ColumnCheck check = ColumnCheck.ofResult(table, labels);
    if (!check.faults().isEmpty()) {
      return new Extracted(null, true, check.faults(), check.notes());
    }
    List<SqlCell> cells = new ArrayList<>();
    for (int i = 0; i < labels.size(); i++) {
      if (!check.unknown().contains(labels.get(i))) {
        cells.add(SqlCell.of(columns, i + 1, rows.column(labels.get(i))));
      }
    }
    for (long position = 1; result.next(); position++) {
      rows.beginRow(position, position, 0);
      for (SqlCell cell : cells) {
        cell.copy(result, rows);
      }
      rows.endRow();
    }
    return new Extracted(total, true, List.of(), check.notes());
  }

  private Extracted.@Nullable Total count(Connection connection, @Nullable Long since)
      throws SQLException {
    SqlQuery countQuery = source.countQuery();
    if (countQuery == null) {
      return null;
    }
    try (PreparedStatement query = prepare(connection, countQuery, since);
        ResultSet result = query.executeQuery()) {
      String count = result.next() ? result.getString(1) : null;
      if (count == null || !count.matches("[0-9]{1,18}") || result.next()) {
        throw new SQLException("expected one row with one whole number");
      }
      return Extracted.Total.of(Long.parseLong(count));
    }
  }

  private PreparedStatement prepare(Connection connection, SqlQuery query, @Nullable Long since)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(query.sql());
    statement.setFetchSize(source.fetchSize());
    statement.setQueryTimeout(Snapshots.seconds(source.timeout()));
    for (int i = 1; i <= query.placeholders(); i++) {
      PullCursor cursor = requireNonNull(source.cursor());
      Object value = cursor.type().toValue(since == null ? cursor.type().least() : since);
      if (since == null
          && cursor.type() != CursorType.INTEGER
          && statement instanceof PGStatement) {
        statement.setObject(i, "-infinity", Types.OTHER);
      } else if (value instanceof Instant moment) {
        // A column with no zone is compared in the field's zone, as it is read.
        GregorianCalendar calendar =
            GregorianCalendar.from(moment.atZone(cursor.field().spelling().zone()));
        statement.setTimestamp(i, Timestamp.from(moment), calendar);
      } else {
        statement.setObject(i, value);
      }
    }
    return statement;
  }

  private String describe(SQLException failure) {
    String state = Objects.requireNonNullElse(failure.getSQLState(), "");
    String message = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    if (message.contains(Snapshots.BUFFER_SETTING)) {
      message = source.fetchSize() + " rows are too large to hold at once; lower `fetchSize`";
    } else if (failure instanceof SQLTimeoutException || state.equals(CANCELLED)) {
      message = "it was cancelled, or gave no rows within the `timeout`";
    } else if (table.fields().stream().anyMatch(Field::sensitive)
        && !state.isEmpty()
        && WITHOUT_VALUES.stream().noneMatch(state::startsWith)) {
      message = "the database's message may show a sensitive value, so see its own log";
    }
    return state.isEmpty() ? message : message + " (SQLSTATE " + state + ")";
  }
}
