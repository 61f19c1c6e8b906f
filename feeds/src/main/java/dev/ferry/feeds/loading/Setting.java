package dev.ferry.feeds.loading;

import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Suggestions;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One value of a feed file, which knows its key and line. Each accessor throws a {@link
 * FeedException} that says what was expected there.
 */
final class Setting {
  private static final Pattern QUANTITY = Pattern.compile("([0-9]{1,18}) ?([A-Za-z]*)");
  private static final Duration LONGEST = Duration.ofDays(3650);

  private final String file;
  private final String key;
  private final int line;
  private final Yaml value;

  Setting(String file, String key, int line, Yaml value) {
    this.file = file;
    this.key = key;
    this.line = line;
    this.value = value;
  }

  static FeedException error(String file, int line, String cause) {
    // A terminal would act on the control characters that a quoted value can hold.
    return new FeedException(file + ", line " + line + ": " + cause.replaceAll("\\p{Cc}", "?"));
  }

  /** An error at this setting's line. */
  FeedException error(String cause) {
    return error(file, line, cause);
  }

  /** An error that shows the value, so not one for a value that may hold a secret. */
  FeedException expected(String what) {
    String found =
        value instanceof Yaml.Scalar scalar
            ? '"' + scalar.text() + '"'
            : isSection() ? "keys and values" : "a list";
    return error(key + ": expected " + what + ", found " + found);
  }

  String key() {
    return key;
  }

  boolean isSection() {
    return value instanceof Yaml.Mapping;
  }

  /** Whether the value is left out, or is an unquoted {@code null}. */
  boolean isBlank() {
    return value instanceof Yaml.Scalar scalar && scalar.blank();
  }

  String text() {
    if (value instanceof Yaml.Scalar scalar) {
      return scalar.text();
    }
    throw expected("a single value (put it in quotes if it starts with [ or {)");
  }

  boolean flag() {
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw expected("true or false");
    };
  }

  long wholeNumber(long least, long most) {
    String range =
        most == Long.MAX_VALUE ? "of at least " + least : "from " + least + " to " + most;
    try {
      long number = Long.parseLong(text().replace("_", ""));
      if (number >= least && number <= most) {
        return number;
      }
    } catch (NumberFormatException _) {
      // Refused below, as a number out of range is.
    }
    throw expected("a whole number " + range);
  }

  int integer(int least, int most) {
    return (int) wholeNumber(least, most);
  }

  double number(double least, double most) {
    double number = text().matches("-?[0-9]*\\.?[0-9]+") ? Double.parseDouble(text()) : Double.NaN;
    if (number >= least && number <= most) {
      return number;
    }
    throw expected("a number from " + least + " to " + most);
  }

  /** Such as {@code 500ms}, {@code 30s}, {@code 5m}, {@code 1h} or {@code 2d}; may be zero. */
  Duration duration() {
    Map<String, Long> millis =
        Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    return Duration.ofMillis(
        quantity(millis, LONGEST.toMillis(), "a duration such as 30s, 5m, 1h or 2d"));
  }

  Duration positiveDuration() {
    Duration duration = duration();
    if (duration.isZero()) {
      throw expected("a duration longer than zero");
    }
    return duration;
  }

  /** In bytes, from such as {@code 1000}, {@code 500MB} or {@code 2GiB}. */
  long size() {
    Map<String, Long> bytes = new HashMap<>(Map.of("", 1L, "b", 1L));
    long decimal = 1;
    long binary = 1;
    for (String prefix : List.of("k", "m", "g", "t")) {
      decimal *= 1000;
      binary *= 1024;
      bytes.put(prefix + "b", decimal);
      bytes.put(prefix + "ib", binary);
    }
    return quantity(bytes, Long.MAX_VALUE, "a size such as 500MB or 2GiB");
  }

  char character() {
    if (text().length() != 1) {
      throw expected("one character, in quotes");
    }
    return text().charAt(0);
  }

  ZoneId zone() {
    try {
      return ZoneId.of(text());
    } catch (DateTimeException _) {
      throw expected("a time zone such as Europe/Berlin, UTC or +02:00");
    }
  }

  String jsonPointer() {
    if (!text().isEmpty() && !text().startsWith("/")) {
      throw expected("a JSON Pointer such as /data/items");
    }
    return text();
  }

  String oneOf(String... choices) {
    if (!List.of(choices).contains(text())) {
      throw expected("one of " + String.join(", ", choices));
    }
    return text();
  }

  /** The constant whose name in lower case is this text. */
  <E extends Enum<E>> E oneOf(Class<E> type) {
    String[] labels =
        Arrays.stream(type.getEnumConstants())
            .map(constant -> constant.name().toLowerCase(Locale.ROOT))
            .toArray(String[]::new);
    return type.getEnumConstants()[List.of(labels).indexOf(oneOf(labels))];
  }

  /** The field that this text names. */
  Field fieldIn(List<Field> fields) {
    return fieldCalled(text(), fields);
  }

  /** The fields that this list names, each at most once. */
  List<Field> fieldsIn(List<Field> fields) {
    List<Field> named = new ArrayList<>();
    for (Setting name : list()) {
      Field field = name.fieldIn(fields);
      if (named.contains(field)) {
        throw name.error(key + " lists \"" + field.name() + "\" twice");
      }
      named.add(field);
    }
    return named;
  }

  /** The field that this setting's key names. */
  Field keyFieldIn(List<Field> fields) {
    return fieldCalled(key, fields);
  }

  /** The items of a list; a single value counts as a list of one. */
  List<Setting> list() {
    if (value instanceof Yaml.Sequence sequence) {
      return sequence.items().stream()
          .map(item -> new Setting(file, key, item.line(), item))
          .toList();
    }
    return List.of(this);
  }

  /** The values of a mapping whose keys are the user's own; each knows its {@link #key()}. */
  List<Setting> entries() {
    if (!(value instanceof Yaml.Mapping mapping)) {
      throw error(key + ": expected keys and values, as in {key: value}");
    }
    return mapping.entries().values().stream()
        .map(entry -> new Setting(file, entry.key().text(), entry.key().line(), entry.value()))
        .toList();
  }

  /** A mapping that may have these keys and no others. */
  Section section(String... keys) {
    return Section.of(this, List.of(keys));
  }

  private Field fieldCalled(String name, List<Field> fields) {
    for (Field field : fields) {
      if (field.name().equals(name)) {
        return field;
      }
    }
    List<String> names = fields.stream().map(Field::name).toList();
    throw error("there is no field \"" + name + "\"; " + Suggestions.nearest(name, names));
  }

  private long quantity(Map<String, Long> units, long most, String what) {
    Matcher parts = QUANTITY.matcher(text().replace("_", ""));
    Long unit = parts.matches() ? units.get(parts.group(2).toLowerCase(Locale.ROOT)) : null;
    if (unit == null || Long.parseLong(parts.group(1)) > most / unit) {
      throw expected(what);
    }
    return Long.parseLong(parts.group(1)) * unit;
  }
}
