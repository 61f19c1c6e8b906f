package dev.ferry.feeds.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.wire.CellKind;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Single values as the Java classes that {@link FieldType} names. */
public final class Values {
  private static final double LEAST_PLAIN = 1e-7;
  private static final double MOST_PLAIN = 1e21;
  private static final int MOST_PLAIN_SCALE = 1000;

  private Values() {}

  /**
   * Reads a value that a feed file gives: in canonical spelling, or else in the field's own.
   *
   * @throws ValueException if it is neither
   */
  public static Object parse(Field field, String text) {
    // Where points group digits, the integer 1.000 is a thousand.
    boolean grouped =
        field.type() == FieldType.INTEGER && Objects.equals(field.spelling().groupChar(), '.');
    try {
      return parse(field, grouped ? CellKind.TEXT : canonicalKind(field.type()), text);
    } catch (ValueException _) {
      return parse(field, CellKind.TEXT, text);
    }
  }

  /**
   * Reads a supplier's trimmed cell.
   *
   * @throws ValueException if it is no value of the field
   */
  public static Object parse(Field field, CellKind kind, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    ValueParser parser = ValueParser.of(field);
    ByteWriter avro = new ByteWriter(16);
    markPresent(field, avro);
    Mismatch mismatch = parser.parse(kind, utf8, 0, utf8.length, avro);
    if (mismatch != null) {
      throw new ValueException(mismatch.describe(field, text));
    }
    RowView row = new RowView(List.of(field));
    row.wrap(avro.array(), 0);
    return requireNonNull(row.value(0));
  }

  /**
   * Appends a value as one field of a row.
   *
   * @throws ValueException if it does not fit as it is; nothing is appended then
   */
  public static void write(Field field, @Nullable Object value, ByteWriter out) {
    if (value == null) {
      if (field.required()) {
        throw new ValueException("expected a value, received none");
      }
      writeEmpty(field, out);
      return;
    }
    int start = out.size();
    markPresent(field, out);
    Mismatch mismatch = ValueEncoder.write(field, value, out);
    if (mismatch != null) {
      out.resize(start);
      throw new ValueException(mismatch.describe(field, text(value)));
    }
  }

  /** Appends what precedes a value: the union index, if the field is optional. */
  public static void markPresent(Field field, ByteWriter out) {
    if (!field.required()) {
      out.writeByte(RowView.PRESENT);
    }
  }

  /** Appends null or, in a required field, a zero that keeps the rest of the row readable. */
  public static void writeEmpty(Field field, ByteWriter out) {
    if (field.required() && field.type() == FieldType.NUMBER) {
      out.writeDouble(0);
    } else if (field.required() && field.type() == FieldType.DECIMAL) {
      DecimalParser.writeUnscaled(0, out);
    } else {
      out.writeByte(0);
    }
  }

  /** The canonical text: ISO 8601 for dates and times, and plain digits for decimals. */
  public static String text(Object value) {
    return switch (value) {
      // Written out, 1e999999999 would fill the heap.
      case BigDecimal decimal when Math.abs((long) decimal.scale()) <= MOST_PLAIN_SCALE ->
          decimal.toPlainString();
      case Double number -> shortest(number);
      case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      default -> value.toString();
    };
  }

  private static String shortest(double number) {
    String digits = Double.toString(number);
    double size = Math.abs(number);
    boolean plain = size == 0 || (size >= LEAST_PLAIN && size < MOST_PLAIN);
    return plain ? new BigDecimal(digits).stripTrailingZeros().toPlainString() : digits;
  }

  /** The kind of cell whose spelling is the canonical one. */
  static CellKind canonicalKind(FieldType type) {
    return switch (type) {
      case INTEGER, NUMBER, DECIMAL, YEAR -> CellKind.NUMBER;
      case BOOLEAN -> CellKind.BOOLEAN;
      case DATE, TIME, DATETIME -> CellKind.TEMPORAL;
      case STRING, UUID -> CellKind.TEXT;
    };
  }
}
