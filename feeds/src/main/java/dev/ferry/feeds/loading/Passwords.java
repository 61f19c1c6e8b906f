package dev.ferry.feeds.loading;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises credentials in a URL or connection string. */
final class Passwords {
  private static final String TYPED = "(?!\\$\\{env:\\w+}(?:[@&; ]|$))";
  private static final Pattern IN_USER_INFO =
      Pattern.compile(
          "://(?:\\$\\{env:\\w+}|(?!\\$\\{env:)[^/:@]*+):" + TYPED + "(?![0-9]+\\?)[^/@;]++@");
  private static final Pattern IN_PARAMETER =
      Pattern.compile(
          "(?:password|passwd|pwd|secret|(?:access|auth|api|app|private|subscription)[_-]?(?:key|token)"
              + "|[?&](?:token|key|auth|sig|signature|jwt))="
              + TYPED
              + "[^&; ]",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern IN_ORACLE_URL =
      Pattern.compile("^jdbc:oracle:\\w+:[^/@]++/" + TYPED + "[^@]++@");

  private Passwords() {}

  /** Whether the text holds a password or token that is not an {@code ${env:NAME}}. */
  static boolean areTypedIn(String text) {
    return Stream.of(IN_USER_INFO, IN_PARAMETER, IN_ORACLE_URL)
        .anyMatch(place -> place.matcher(text).find());
  }
}
