package dev.ferry.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A database's JDBC URL and credentials, with their variables resolved. It must not be shown. */
public final class DatabaseLogin {
  // PostgreSQL's driver logs a URL that it cannot parse, password and all.
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  static {
    DRIVER_LOG.setLevel(Level.OFF);
  }

  private final Properties credentials = new Properties();
  private final String url;

  private DatabaseLogin(String url) {
    this.url = url.matches("postgres(ql)?://.*") ? asJdbc(url) : url;
  }

  /**
   * Resolves a feed's settings; empty if the URL's credentials are not properly percent-encoded.
   *
   * @param url a JDBC URL, or a URI as libpq takes it
   */
  public static Optional<DatabaseLogin> resolve(
      String url, @Nullable String user, @Nullable String password, Environment environment) {
    DatabaseLogin login;
    try {
      login = new DatabaseLogin(environment.resolve(url));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
    if (user != null) {
      login.credentials.setProperty("user", environment.resolve(user));
    }
    if (password != null) {
      login.credentials.setProperty("password", environment.resolve(password));
    }
    return Optional.of(login);
  }

  public String url() {
    return url;
  }

  /** A copy, to which the caller adds its own settings for the driver. */
  public Properties credentials() {
    return (Properties) credentials.clone();
  }

  /** The driver takes libpq's URIs, but for the scheme and the credentials before the host. */
  private String asJdbc(String uri) {
    String rest = uri.substring(uri.indexOf("//") + 2);
    String authority = rest.split("[/?]", -1)[0];
    int at = authority.lastIndexOf('@');
    if (at >= 0) {
      String[] userAndPassword = authority.substring(0, at).split(":", 2);
      credentials.setProperty("user", decode(userAndPassword[0]));
      if (userAndPassword.length > 1) {
        credentials.setProperty("password", decode(userAndPassword[1]));
      }
    }
    String path = rest.substring(authority.length());
    return "jdbc:postgresql://"
        + authority.substring(at + 1)
        + (path.startsWith("/") ? "" : "/")
        + path;
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }
}
