package dev.ferry.feeds.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Writes Java values as Avro, and refuses those that would have to be rounded. */
final class ValueEncoder {
  private static final int NANOS_PER_MICRO = 1000;
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private ValueEncoder() {}

  static @Nullable Mismatch write(Field field, Object value, ByteWriter out) {
    FieldType type = field.type();
    if (type == FieldType.INTEGER && value instanceof Long integer) {
      out.writeLong(integer);
    } else if (type == FieldType.NUMBER && value instanceof Double real && Double.isFinite(real)) {
      DoubleParser.write(real, out);
    } else if (type == FieldType.DECIMAL && value instanceof BigDecimal decimal) {
      return writeDecimal(field, decimal, out);
    } else if (type == FieldType.BOOLEAN && value instanceof Boolean truth) {
      out.writeByte(truth ? 1 : 0);
    } else if (type == FieldType.DATE && value instanceof LocalDate date && isInRange(date)) {
      out.writeLong(date.toEpochDay());
    } else if (type == FieldType.DATETIME && value instanceof Instant instant && fits(instant)) {
      out.writeLong(
          instant.getEpochSecond() * Moment.MICROS_PER_SECOND
              + instant.getNano() / NANOS_PER_MICRO);
    } else {
      return writeByText(field, value, out);
    }
    return null;
  }

  private static @Nullable Mismatch writeDecimal(Field field, BigDecimal value, ByteWriter out) {
    BigDecimal digits = value.stripTrailingZeros();
    boolean fits =
        digits.scale() <= field.scale()
            && (long) digits.precision() - digits.scale() <= field.precision() - field.scale();
    if (!fits) {
      return writeByText(field, value, out);
    }
    DecimalParser.writeUnscaled(digits.setScale(field.scale()).unscaledValue(), out);
    return null;
  }

  /** The parsers know every conversion between types, and the words for what does not fit. */
  private static @Nullable Mismatch writeByText(Field field, Object value, ByteWriter out) {
    String canonical = Values.text(value);
    if (canonical.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      return new Mismatch("text", "it holds half of a UTF-16 surrogate pair");
    }
    byte[] text = canonical.getBytes(UTF_8);
    return ValueParser.of(field)
        .parse(Values.canonicalKind(field.type()), text, 0, text.length, out);
  }

  private static boolean isInRange(LocalDate date) {
    return date.toEpochDay() >= FIRST_DAY && date.toEpochDay() <= LAST_DAY;
  }

  private static boolean fits(Instant instant) {
    // An offset can move the first and the last day by one.
    long day = Math.floorDiv(instant.getEpochSecond(), Moment.SECONDS_PER_DAY);
    return instant.getNano() % NANOS_PER_MICRO == 0 && day >= FIRST_DAY - 1 && day <= LAST_DAY + 1;
  }
}
