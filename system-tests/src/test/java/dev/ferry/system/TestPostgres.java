package dev.ferry.system;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/**
 * A fresh database on a real PostgreSQL: the server that {@code FERRY_TEST_POSTGRES} names (a JDBC
 * URL of a superuser, with any password in {@code ~/.pgpass}), else one that all tests in this JVM
 * share. A test that kills its server takes a {@link PostgresServer}.
 */
public final class TestPostgres implements AutoCloseable {
  private static String sharedServer = System.getenv("FERRY_TEST_POSTGRES");

  private final String server;
  private final String name = "ferry_" + UUID.randomUUID().toString().replace("-", "");

  TestPostgres(String server) {
    this.server = server;
    execute(server, "create database " + name + " template template0 encoding 'UTF8'");
  }

  public static synchronized TestPostgres newDatabase() {
    if (sharedServer == null) {
      try {
        PostgresServer started = new PostgresServer();
        Runtime.getRuntime().addShutdownHook(new Thread(started::close));
        sharedServer = started.url();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return new TestPostgres(sharedServer);
  }

  /** The JDBC URL, with the user in it. */
  public String url() {
    return server.replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  /** Runs one or more statements. */
  public void execute(String sql) {
    execute(url(), sql);
  }

  /** The query's rows, each with its values joined by {@code |}. */
  public List<String> rows(String query) {
    try (Connection connection = connect()) {
      return rows(connection, query);
    } catch (SQLException e) {
      throw new IllegalStateException(query, e);
    }
  }

  /** Like {@link #rows(String)}, within the connection's transaction. */
  public static List<String> rows(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  private static void execute(String url, String sql) {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  @Override
  public void close() {
    execute(server, "drop database " + name + " with (force)");
  }
}
