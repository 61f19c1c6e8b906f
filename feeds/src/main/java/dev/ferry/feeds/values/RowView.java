package dev.ferry.feeds.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.bytes.ByteReader;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A reusable view of one Avro row. Only {@link #value} and {@link #text} allocate. An optional
 * field is a union of null and its type, in that order.
 */
public final class RowView {
  /** The union index of a value that is not null, as Avro encodes it. */
  static final int PRESENT = 2;

  private static final int NULL = -1;

  private enum Layout {
    VARINT,
    SIZED,
    BYTE,
    DOUBLE
  }

  private final List<Field> fields;
  private final Layout[] layouts;
  private final boolean[] optional;
  private final int[] offsets;
  private final int[] lengths;
  private final long[] numbers;
  private byte[] bytes = {};
  private int start;
  private int end;

  public RowView(List<Field> fields) {
    this.fields = List.copyOf(fields);
    int count = fields.size();
    layouts = new Layout[count];
    optional = new boolean[count];
    offsets = new int[count];
    lengths = new int[count];
    numbers = new long[count];
    for (int i = 0; i < count; i++) {
      layouts[i] = layoutOf(fields.get(i).type());
      optional[i] = !fields.get(i).required();
    }
  }

  /** Moves the view to the row that starts at this offset. */
  public void wrap(byte[] bytes, int offset) {
    start = offset;
    this.bytes = bytes;
    // A local reader, which the JIT keeps in registers.
    ByteReader in = new ByteReader(bytes, offset, bytes.length - offset);
    for (int i = 0; i < layouts.length; i++) {
      if (optional[i] && in.readByte() != PRESENT) {
        offsets[i] = NULL;
        lengths[i] = 0;
        continue;
      }
      Layout layout = layouts[i];
      if (layout == Layout.SIZED) {
        int length = in.readInt();
        offsets[i] = in.position();
        lengths[i] = length;
        in.skip(length);
      } else {
        offsets[i] = in.position();
        numbers[i] =
            layout == Layout.VARINT
                ? in.readLong()
                : layout == Layout.BYTE ? in.readByte() : in.readFixedLong();
        lengths[i] = in.position() - offsets[i];
      }
    }
    end = in.position();
  }

  public List<Field> fields() {
    return fields;
  }

  public boolean isNull(int field) {
    return offsets[field] == NULL;
  }

  /**
   * An integer or year; a date in days; a time or datetime in microseconds; a boolean as 0 or 1; or
   * the unscaled value of a decimal of at most 18 digits.
   */
  public long longAt(int field) {
    if (layouts[field] != Layout.SIZED) {
      return numbers[field];
    }
    int from = offsets[field];
    long unscaled = bytes[from];
    for (int i = 1; i < lengths[field]; i++) {
      unscaled = (unscaled << Byte.SIZE) | (bytes[from + i] & 0xFF);
    }
    return unscaled;
  }

  public double doubleAt(int field) {
    return Double.longBitsToDouble(numbers[field]);
  }

  /** The array that holds the row. */
  public byte[] bytes() {
    return bytes;
  }

  /**
   * Where the bytes of a value that is not null start: a string's UTF-8, a decimal's two's
   * complement, or else its Avro. Equal values of one type and scale have equal bytes.
   */
  public int offset(int field) {
    return offsets[field];
  }

  public int length(int field) {
    return lengths[field];
  }

  public int start() {
    return start;
  }

  /** The offset after the row's last byte. */
  public int end() {
    return end;
  }

  /** The value as the class that its {@link FieldType} names. */
  public @Nullable Object value(int field) {
    return isNull(field) ? null : present(field);
  }

  /** The value's {@link Values#text canonical text}; empty for null. */
  public String text(int field) {
    return isNull(field) ? "" : Values.text(present(field));
  }

  private Object present(int field) {
    return switch (fields.get(field).type()) {
      case STRING, UUID -> new String(bytes, offsets[field], lengths[field], UTF_8);
      case INTEGER, YEAR -> numbers[field];
      case NUMBER -> doubleAt(field);
      case DECIMAL -> decimalAt(field);
      case BOOLEAN -> numbers[field] != 0;
      case DATE -> LocalDate.ofEpochDay(numbers[field]);
      case TIME -> LocalTime.MIDNIGHT.plus(numbers[field], ChronoUnit.MICROS);
      case DATETIME -> Instant.EPOCH.plus(numbers[field], ChronoUnit.MICROS);
    };
  }

  private BigDecimal decimalAt(int field) {
    int scale = fields.get(field).scale();
    return lengths[field] <= Long.BYTES
        ? BigDecimal.valueOf(longAt(field), scale)
        : new BigDecimal(new BigInteger(bytes, offsets[field], lengths[field]), scale);
  }

  private static Layout layoutOf(FieldType type) {
    return switch (type) {
      case STRING, UUID, DECIMAL -> Layout.SIZED;
      case INTEGER, YEAR, DATE, TIME, DATETIME -> Layout.VARINT;
      case BOOLEAN -> Layout.BYTE;
      case NUMBER -> Layout.DOUBLE;
    };
  }
}
