package dev.ferry.feeds.loading;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.FeedException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps typed credentials out of feeds. */
final class Passwords {
  /** Stands for an {@code ${env:NAME}}, whose colon would otherwise look like a password's. */
  private static final String VARIABLE = "\0";

  private static final Pattern SCHEME = Pattern.compile("(?<![\\w:])[\\w:]*://");
  private static final String HOST = "(?:\\[[^\\]]*+]|[^\\[:/?;,@]*+)(?::(?:[0-9]++|\\x00))?";
  private static final String HOSTS = HOST + "(?:," + HOST + ")*+";

  /** A URL that has hosts and ports where others have a login, so that any later @ is harmless. */
  private static final Pattern WITHOUT_LOGIN =
      Pattern.compile(
          "(?is)(?:https?://%1$s[/?]|jdbc:[^/]*+//%1$s;[\\w .]++=|[^/]*+//%1$s[/?][^@=]*+=)"
              .formatted(HOSTS));

  private static final Pattern IN_PARAMETER =
      Pattern.compile(
          "(?:password|passwd|pwd|secret|(?:access|auth|api|app|private|subscription)[_-]?(?:key|token)"
              + "|[?&](?:token|key|auth|sig|signature|jwt))="
              + "(?!\\x00?(?:&|[; ]*+$|[; ]++[\\w .]++=))",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern IN_ORACLE_URL =
      Pattern.compile("^jdbc:oracle:\\w+:[^/@]++/(?!\\x00@)[^@]++@");

  private Passwords() {}

  /** A URL or connection string, in which any password must be an {@code ${env:NAME}}. */
  static String url(Setting setting) {
    if (areTypedIn(setting.text())) {
      throw refusal(setting);
    }
    return setting.text();
  }

  /** A password or token, which must come from {@code ${env:NAME}}. */
  static String secret(Setting setting) {
    if (!Environment.isReferredToIn(setting.text())) {
      throw refusal(setting);
    }
    return setting.text();
  }

  static FeedException refusal(Setting setting) {
    return setting.error(
        setting.key()
            + ": a password or token typed into a feed is refused, since feeds are stored in Kafka;"
            + " put it in an environment variable and write ${env:NAME}");
  }

  /** Whether the text holds a password or token that is not an {@code ${env:NAME}}. */
  static boolean areTypedIn(String text) {
    String masked = text.replaceAll("\\$\\{env:\\w+}", VARIABLE);
    return SCHEME
            .matcher(masked)
            .results()
            .anyMatch(url -> isInLogin(masked.substring(url.start())))
        || Stream.of(IN_PARAMETER, IN_ORACLE_URL).anyMatch(place -> place.matcher(masked).find());
  }

  /**
   * The login ends at the last @ before the path, as it does when Ferry connects. A password with a
   * bare / or ? would not connect, but it is a password all the same.
   */
  private static boolean isInLogin(String url) {
    if (WITHOUT_LOGIN.matcher(url).lookingAt()) {
      return false;
    }
    String rest = url.split("://", 2)[1];
    int at = rest.split("[/?]", -1)[0].lastIndexOf('@');
    int end = at >= 0 ? at : rest.indexOf('@');
    int colon = rest.indexOf(':');
    return colon >= 0 && colon + 1 < end && !rest.substring(colon + 1, end).equals(VARIABLE);
  }
}
