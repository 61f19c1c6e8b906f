package dev.ferry.intake.pulls.jdbc;

import dev.ferry.feeds.DatabaseLogin;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.JdbcSource;
import dev.ferry.intake.pulls.extract.SourceFault;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Opens connections that only read, see one moment of the data, and never wait for ever. */
final class Snapshots {
  /** With it, PostgreSQL's driver fails a fetch that would exhaust the heap. */
  static final String BUFFER_SETTING = "maxResultBuffer";

  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

  /** Lets the database cancel a slow query, and say so, before the socket is given up. */
  private static final Duration SOCKET_GRACE = Duration.ofSeconds(5);

  private Snapshots() {}

  static Connection open(JdbcSource source, Environment environment) throws SourceFault {
    DatabaseLogin login =
        DatabaseLogin.resolve(source.url(), source.user(), source.password(), environment)
            .orElseThrow(Snapshots::noDriver);
    String url = login.url();
    boolean postgres = url.startsWith("jdbc:postgresql:");
    Duration silence = source.timeout().plus(SOCKET_GRACE);
    Properties settings = login.credentials();
    if (postgres) {
      settings.put("ApplicationName", "ferry pull");
      settings.put("socketTimeout", Integer.toString(seconds(silence)));
      settings.put(BUFFER_SETTING, "128M");
    }
    Driver driver = driverFor(url);
    Callable<Connection> opening =
        () -> {
          Connection connection = driver.connect(url, settings);
          try {
            begin(connection, silence, postgres);
            return connection;
          } catch (SQLException e) {
            connection.close();
            throw e;
          }
        };
    return within(Collections.min(List.of(silence, CONNECT_TIMEOUT)), opening);
  }

  /** Rounded up, because JDBC takes 0 for no limit. */
  static int seconds(Duration duration) {
    return Math.toIntExact(duration.plusMillis(999).toSeconds());
  }

  private static void begin(Connection connection, Duration silence, boolean postgres)
      throws SQLException {
    boolean repeatable =
        connection
            .getMetaData()
            .supportsTransactionIsolationLevel(Connection.TRANSACTION_REPEATABLE_READ);
    connection.setTransactionIsolation(
        repeatable ? Connection.TRANSACTION_REPEATABLE_READ : Connection.TRANSACTION_SERIALIZABLE);
    connection.setReadOnly(true);
    connection.setAutoCommit(false);
    try {
      connection.setNetworkTimeout(Runnable::run, Math.toIntExact(silence.toMillis()));
    } catch (SQLFeatureNotSupportedException _) {
      // Such a driver still has the timeout of each statement.
    }
    if (postgres) {
      try (Statement statement = connection.createStatement()) {
        // The driver gives the session the JVM's zone, and a query's casts would depend on it.
        statement.execute("set local time zone 'UTC'; set transaction read only");
      }
    }
  }

  /** Connects on a thread of its own: JDBC's login timeout is one setting for the whole JVM. */
  private static Connection within(Duration timeout, Callable<Connection> opening)
      throws SourceFault {
    CompletableFuture<Connection> connected = new CompletableFuture<>();
    Thread.ofPlatform()
        .daemon()
        .name("ferry-pull-connect")
        .start(() -> {
          try {
            Connection connection = opening.call();
            if (!connected.complete(connection)) {
              connection.close();
            }
          } catch (Exception e) {
            connected.completeExceptionally(e);
          }
        });
    try {
      return connected.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw new SourceFault(
          whyNot(e.getCause() instanceof SQLException sql ? sql.getSQLState() : null));
    } catch (TimeoutException _) {
      throw new SourceFault("no connection to the database within " + seconds(timeout) + " s");
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } finally {
      connected.cancel(false);
    }
  }

  /** In Ferry's own words, since a driver's would quote parts of the URL. */
  private static String whyNot(@Nullable String state) {
    String reason = "no connection to the database";
    if (state == null) {
      return reason;
    }
    if (state.startsWith("28")) {
      reason = "the database did not accept the user or the password";
    } else if (state.startsWith("3D")) {
      reason = "the database that `url` names does not exist";
    }
    return reason + " (SQLSTATE " + state + ")";
  }

  private static Driver driverFor(String url) throws SourceFault {
    try {
      return DriverManager.getDriver(url);
    } catch (SQLException _) {
      throw noDriver();
    }
  }

  private static SourceFault noDriver() {
    return new SourceFault(
        "no driver takes this `url`; PostgreSQL's is jdbc:postgresql://HOST/DATABASE, and the jars"
            + " of other drivers go in FERRY_CLASSPATH");
  }
}
