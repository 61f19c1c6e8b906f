package dev.ferry.feeds.values;

import static dev.ferry.feeds.values.Moment.MICROS_PER_SECOND;
import static dev.ferry.feeds.values.Numeral.LONG_DIGITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import java.time.LocalDate;
import java.util.UUID;

/** Writes a value's {@link Values#text canonical text} as UTF-8, with no object for usual ones. */
public final class ValueText {
  private static final long MICROS_A_DAY = Moment.SECONDS_PER_DAY * MICROS_PER_SECOND;
  private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private ValueText() {}

  /** Appends the text of a field that is not null. */
  public static void append(RowView row, int index, ByteWriter out) {
    if (!appendUsual(row, index, out)) {
      out.writeRaw(row.text(index).getBytes(UTF_8));
    }
  }

  public static void append(long number, ByteWriter out) {
    out.resize(NumberOutput.outputLong(number, out.reserve(LONG_DIGITS + 2), out.size()));
  }

  private static boolean appendUsual(RowView row, int index, ByteWriter out) {
    Field field = row.fields().get(index);
    switch (field.type()) {
      case STRING, UUID -> out.writeRaw(row.bytes(), row.offset(index), row.length(index));
      case INTEGER, YEAR -> append(row.longAt(index), out);
      case BOOLEAN -> out.writeRaw(row.longAt(index) != 0 ? TRUE : FALSE);
      case DECIMAL -> {
        return row.length(index) < Long.BYTES
            && field.scale() <= LONG_DIGITS
            && appendDecimal(row.longAt(index), field.scale(), out);
      }
      case DATE -> {
        return appendDate(row.longAt(index), out);
      }
      case DATETIME -> {
        return appendInstant(row.longAt(index), out);
      }
      case NUMBER, TIME -> {
        return false;
      }
    }
    return true;
  }

  private static boolean appendDecimal(long unscaled, int scale, ByteWriter out) {
    if (unscaled < 0) {
      out.writeByte('-');
    }
    long unit = 1;
    for (int i = 0; i < scale; i++) {
      unit *= 10;
    }
    append(Math.abs(unscaled / unit), out);
    if (scale > 0) {
      appendDigits('.', Math.abs(unscaled % unit), scale, out);
    }
    return true;
  }

  private static boolean appendDate(long day, ByteWriter out) {
    if (day < FIRST_DAY || day > LAST_DAY) {
      return false;
    }
    LocalDate date = LocalDate.ofEpochDay(day);
    appendDigits((char) ('0' + date.getYear() / 1000), date.getYear() % 1000, 3, out);
    appendDigits('-', date.getMonthValue(), 2, out);
    appendDigits('-', date.getDayOfMonth(), 2, out);
    return true;
  }

  private static boolean appendInstant(long micros, ByteWriter out) {
    if (!appendDate(Math.floorDiv(micros, MICROS_A_DAY), out)) {
      return false;
    }
    long second = Math.floorMod(micros, MICROS_A_DAY) / MICROS_PER_SECOND;
    long fraction = Math.floorMod(micros, MICROS_PER_SECOND);
    appendDigits('T', second / 3600, 2, out);
    appendDigits(':', second / 60 % 60, 2, out);
    appendDigits(':', second % 60, 2, out);
    if (fraction % 1000 != 0) {
      appendDigits('.', fraction, 6, out);
    } else if (fraction != 0) {
      appendDigits('.', fraction / 1000, 3, out);
    }
    out.writeByte('Z');
    return true;
  }

  /** Appends one character, then the number with zeros before it. */
  private static void appendDigits(char first, long number, int digits, ByteWriter out) {
    byte[] text = out.reserve(1 + digits);
    int start = out.size();
    text[start] = (byte) first;
    for (int at = start + digits; at > start; at--) {
      text[at] = (byte) ('0' + number % 10);
      number /= 10;
    }
    out.resize(start + 1 + digits);
  }
}
