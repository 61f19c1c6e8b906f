package dev.ferry.postgres;

import static java.util.Objects.requireNonNull;

import dev.ferry.feeds.DatabaseLogin;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Target;
import java.sql.SQLException;
import java.util.Properties;
import org.postgresql.Driver;

/** Connects to a target. */
final class Database {
  private Database() {}

  static Sql connect(Target target, Environment environment) throws SQLException {
    DatabaseLogin login =
        DatabaseLogin.resolve(target.url(), target.user(), target.password(), environment)
            .orElseThrow(Database::notAUrl);
    Properties settings = login.credentials();
    settings.setProperty("ApplicationName", "ferry");
    settings.setProperty("loginTimeout", "15");
    settings.setProperty("tcpKeepAlive", "true");
    Driver driver = new Driver();
    if (!driver.acceptsURL(login.url())) {
      throw notAUrl();
    }
    return new Sql(requireNonNull(driver.connect(login.url(), settings)));
  }

  private static Refusal notAUrl() {
    return new Refusal(
        "its url is neither jdbc:postgresql://HOST/DATABASE nor postgresql://HOST/DATABASE");
  }
}
