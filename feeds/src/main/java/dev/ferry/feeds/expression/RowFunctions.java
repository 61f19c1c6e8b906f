package dev.ferry.feeds.expression;

import static dev.ferry.feeds.expression.ValueKind.ANY;
import static dev.ferry.feeds.expression.ValueKind.BOOL;
import static dev.ferry.feeds.expression.ValueKind.DURATION;
import static dev.ferry.feeds.expression.ValueKind.STRING;
import static dev.ferry.feeds.expression.ValueKind.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.feeds.pattern.TextMatcher;
import dev.ferry.feeds.pattern.TextPattern;
import dev.ferry.wire.Limits;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Dates and times, and Ferry's versions of the standard functions that need to be different. */
final class RowFunctions {
  static final String EQUALS = "==";
  static final String NOT_EQUALS = "!=";
  static final String IN = "in";
  static final String MATCHES = "matches()";

  /**
   * CEL's equality knows no decimals, and its {@code matches} has another syntax than a pattern.
   */
  static final Map<String, String> REPLACEMENTS =
      Map.of("_==_", EQUALS, "_!=_", NOT_EQUALS, "@in", IN, "matches", MATCHES);

  // Patterns are literals, so an entry lives as long as its expression.
  private static final ThreadLocal<Map<String, TextMatcher>> MATCHERS =
      ThreadLocal.withInitial(WeakHashMap::new);

  private RowFunctions() {}

  static List<Overload> all() {
    Overload matches =
        Overload.of(MATCHES, STRING, STRING, BOOL, (a, b) -> matches((String) a, (String) b));
    return List.of(
        Overload.of(EQUALS, ANY, ANY, BOOL, RowFunctions::equal),
        Overload.of(NOT_EQUALS, ANY, ANY, BOOL, (a, b) -> !equal(a, b)),
        Overload.of(IN, ANY, ANY, BOOL, RowFunctions::isIn),
        matches,
        matches.asMethod(),
        new Overload(
            "replace",
            true,
            List.of(STRING, STRING, STRING),
            STRING,
            args -> replace((String) args[0], (String) args[1], (String) args[2])),
        Overload.of("date", STRING, TIMESTAMP, a -> CelValues.toCel(LocalDate.parse((String) a))),
        Overload.of("date", TIMESTAMP, TIMESTAMP, a -> ((Instant) a).truncatedTo(ChronoUnit.DAYS)),
        Overload.of("time", STRING, DURATION, a -> CelValues.toCel(LocalTime.parse((String) a))),
        Overload.of(
            "time",
            TIMESTAMP,
            DURATION,
            a -> CelValues.toCel(LocalTime.ofInstant((Instant) a, ZoneOffset.UTC))));
  }

  /** As CEL defines it, {@code matches} looks anywhere in the text. */
  static TextMatcher searchFor(String pattern) {
    return TextPattern.compile(pattern).anywhere().matcher();
  }

  private static boolean equal(Object a, Object b) {
    if (a instanceof Double left && b instanceof Double right) {
      return left.doubleValue() == right.doubleValue();
    }
    return (Decimal.isNumber(a) && Decimal.isNumber(b))
        ? Decimal.exact(a).compareTo(Decimal.exact(b)) == 0
        : a.equals(b);
  }

  private static boolean isIn(Object value, Object container) {
    for (Object item : container instanceof Map<?, ?> map ? map.keySet() : (List<?>) container) {
      if (equal(value, item)) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(String text, String pattern) {
    byte[] utf8 = text.getBytes(UTF_8);
    return MATCHERS
        .get()
        .computeIfAbsent(pattern, RowFunctions::searchFor)
        .matches(utf8, 0, utf8.length);
  }

  private static String replace(String text, String old, String replacement) {
    long mostReplaced = text.length() / Math.max(1, old.length()) + 1L;
    if (text.length() + mostReplaced * (replacement.length() - old.length())
        > Limits.RECORD_BYTES) {
      throw new IllegalArgumentException("the result of replace could be too long");
    }
    return text.replace(old, replacement);
  }
}
