package dev.ferry.postgres;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** One connection, always in a transaction. Closing it rolls back what was not committed. */
final class Sql implements AutoCloseable {
  private final Connection connection;

  /** Makes a value of a result's current row. */
  interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  Sql(Connection connection) throws SQLException {
    this.connection = connection;
    connection.setAutoCommit(false);
  }

  static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  /** The quoted names with commas between, each after {@code prefix}. */
  static String list(String prefix, List<String> identifiers) {
    return identifiers.stream().map(name -> prefix + quote(name)).collect(joining(", "));
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }

  /** Returns the number of rows changed. */
  long update(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters)) {
      return statement.executeLargeUpdate();
    }
  }

  <T> List<T> query(String sql, Mapper<T> mapper, Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters);
        ResultSet result = statement.executeQuery()) {
      List<T> values = new ArrayList<>();
      while (result.next()) {
        values.add(mapper.map(result));
      }
      return values;
    }
  }

  boolean exists(String query, Object... parameters) throws SQLException {
    return query("select exists (" + query + ")", row -> row.getBoolean(1), parameters).getFirst();
  }

  /** Waits until no other transaction holds the lock with this name. */
  void lock(String name) throws SQLException {
    query("select pg_advisory_xact_lock(hashtextextended(?, 0))", row -> true, "ferry " + name);
  }

  CopyIn copy(String sql) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
  }

  void commit() throws SQLException {
    connection.commit();
  }

  /** Breaks the connection from another thread. */
  void abort() throws SQLException {
    connection.abort(Runnable::run);
  }

  private PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
