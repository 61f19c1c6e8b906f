package dev.ferry.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Whether a column keeps a value as it is. PostgreSQL refuses most values that do not fit, but it
 * rounds digits and cuts trailing spaces without a word; those are the cases that this finds.
 */
interface Fit {
  /** For a column that keeps or refuses each value. */
  Fit ALWAYS = (text, from, to) -> true;

  /** Whether the column keeps the value that has this text. */
  boolean keeps(byte[] text, int from, int to);

  /** Empty if the column's type is no place for the field's values. */
  static Optional<Fit> of(Field field, Relation.Column column) {
    int modifier = column.modifier();
    FieldType type = field.type();
    boolean whole =
        type == FieldType.INTEGER
            || type == FieldType.YEAR
            || (type == FieldType.DECIMAL && field.scale() == 0);
    boolean numeric = whole || type == FieldType.DECIMAL || type == FieldType.NUMBER;
    return switch (column.type()) {
      case "text", "citext" -> Optional.of(ALWAYS);
      case "varchar", "bpchar" -> Optional.of(modifier < 0 ? ALWAYS : characters(modifier - 4));
      case "enum", "json", "jsonb", "xml", "inet", "cidr" -> when(type == FieldType.STRING, ALWAYS);
      case "uuid" -> when(type == FieldType.UUID || type == FieldType.STRING, ALWAYS);
      case "bool" -> when(type == FieldType.BOOLEAN, ALWAYS);
      case "int2", "int4", "int8" -> when(whole, ALWAYS);
      case "numeric" -> when(numeric, modifier < 0 ? ALWAYS : scale(field, modifier));
      case "float4" -> when(numeric, survives(number -> Float.toString(number.floatValue())));
      case "float8" ->
          when(
              numeric,
              type == FieldType.NUMBER
                  ? ALWAYS
                  : survives(number -> Double.toString(number.doubleValue())));
      case "date" -> when(type == FieldType.DATE, ALWAYS);
      case "time" -> when(type == FieldType.TIME, secondDigits(modifier));
      case "timestamp", "timestamptz" ->
          when(type == FieldType.DATETIME || type == FieldType.DATE, secondDigits(modifier));
      default -> Optional.empty();
    };
  }

  private static Optional<Fit> when(boolean suitable, Fit fit) {
    return suitable ? Optional.of(fit) : Optional.empty();
  }

  private static Fit characters(int limit) {
    return (text, from, to) ->
        to - from <= limit
            || new String(text, from, to - from, UTF_8).codePoints().count() <= limit;
  }

  private static Fit scale(Field field, int modifier) {
    // The scale is the low 11 bits, with a sign, after the 4 that every modifier is raised by.
    int scale = (modifier - 4) << 21 >> 21;
    return field.type() != FieldType.NUMBER && field.scale() <= scale
        ? ALWAYS
        : number(number -> number.signum() == 0 || number.stripTrailingZeros().scale() <= scale);
  }

  private static Fit survives(Function<BigDecimal, String> roundTrip) {
    return number(number -> {
      String stored = roundTrip.apply(number);
      return !stored.endsWith("Infinity") && new BigDecimal(stored).compareTo(number) == 0;
    });
  }

  private static Fit number(Predicate<BigDecimal> kept) {
    return (text, from, to) -> {
      boolean finite = Character.isDigit(text[to - 1]);
      return !finite || kept.test(new BigDecimal(new String(text, from, to - from, UTF_8)));
    };
  }

  private static Fit secondDigits(int digits) {
    return digits < 0
        ? ALWAYS
        : (text, from, to) -> {
          int point = from;
          while (point < to && text[point] != '.') {
            point++;
          }
          for (int at = point + 1 + digits; at < to; at++) {
            if (text[at] >= '1' && text[at] <= '9') {
              return false;
            }
          }
          return true;
        };
  }
}
