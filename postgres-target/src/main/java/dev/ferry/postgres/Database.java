package dev.ferry.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Target;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.postgresql.Driver;

/** Connects to a target. */
final class Database {
  // The driver logs a URL that it cannot parse, password and all.
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  static {
    DRIVER_LOG.setLevel(Level.OFF);
  }

  private Database() {}

  static Sql connect(Target target, Environment environment) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("ApplicationName", "ferry");
    settings.setProperty("loginTimeout", "15");
    settings.setProperty("tcpKeepAlive", "true");
    String url = environment.resolve(target.url());
    if (url.matches("postgres(ql)?://.*")) {
      url = asJdbc(url, settings);
    }
    if (target.user() != null) {
      settings.setProperty("user", environment.resolve(target.user()));
    }
    if (target.password() != null) {
      settings.setProperty("password", environment.resolve(target.password()));
    }
    Driver driver = new Driver();
    if (!driver.acceptsURL(url)) {
      throw notAUrl();
    }
    return new Sql(requireNonNull(driver.connect(url, settings)));
  }

  /** The driver takes libpq's URIs, but for the scheme and the credentials before the host. */
  private static String asJdbc(String uri, Properties settings) {
    String rest = uri.substring(uri.indexOf("//") + 2);
    String authority = rest.split("[/?]", -1)[0];
    int at = authority.lastIndexOf('@');
    if (at >= 0) {
      String[] credentials = authority.substring(0, at).split(":", 2);
      settings.setProperty("user", decode(credentials[0]));
      if (credentials.length > 1) {
        settings.setProperty("password", decode(credentials[1]));
      }
    }
    String path = rest.substring(authority.length());
    return "jdbc:postgresql://"
        + authority.substring(at + 1)
        + (path.startsWith("/") ? "" : "/")
        + path;
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw notAUrl();
    }
  }

  private static Refusal notAUrl() {
    return new Refusal(
        "its url is neither jdbc:postgresql://HOST/DATABASE nor postgresql://HOST/DATABASE");
  }
}
