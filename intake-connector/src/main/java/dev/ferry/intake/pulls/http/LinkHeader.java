package dev.ferry.intake.pulls.http;

import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the {@code Link} header of RFC 8288. */
final class LinkHeader {
  /** A link's target, or one of the parameters that follow it. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "<(?<target>[^>]*+)>"
              + "|;\\s*+(?<name>[\\w*-]++)\\s*+=\\s*+"
              + "(?:\"(?<quoted>(?:[^\"\\\\]++|\\\\.)*+)\"|(?<bare>[^\\s;,]*+))");

  private LinkHeader() {}

  /** The target of the first link whose relation is {@code next}. */
  static @Nullable String next(String header) {
    String target = null;
    for (Matcher token = TOKEN.matcher(header); token.find(); ) {
      if (token.group("target") != null) {
        target = token.group("target");
      } else if (token.group("name").equalsIgnoreCase("rel")) {
        String relations = Objects.requireNonNullElse(token.group("quoted"), token.group("bare"));
        if (Arrays.stream(relations.split("\\s+")).anyMatch("next"::equalsIgnoreCase)) {
          return target;
        }
      }
    }
    return null;
  }
}
