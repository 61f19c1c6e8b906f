package dev.ferry.feeds.loading;

import java.util.regex.Pattern;

/** Recognises credentials in a URL or connection string. */
final class Passwords {
  private static final String TYPED = "(?!\\$\\{env:\\w+}(?:[@&; ]|$))";
  private static final Pattern IN_USER_INFO =
      Pattern.compile("://(?:\\$\\{env:\\w+}|(?!\\$\\{env:)[^/:@]*+):" + TYPED + "[^/@;]++@");
  private static final Pattern IN_PARAMETER =
      Pattern.compile(
          "(?:password|passwd|pwd|secret|api[_-]?key|(?:access|auth|api)[_-]?token|[?&]token)="
              + TYPED
              + "[^&; ]",
          Pattern.CASE_INSENSITIVE);

  private Passwords() {}

  /** Whether the text holds a password or token that is not an {@code ${env:NAME}}. */
  static boolean areTypedIn(String text) {
    return IN_USER_INFO.matcher(text).find() || IN_PARAMETER.matcher(text).find();
  }
}
