package dev.ferry.intake.events;

import dev.ferry.wire.CellKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.jspecify.annotations.Nullable;

/** An Avro value that is no string, container or null, as the text of a cell. */
record AvroScalar(CellKind kind, String text) {
  private static final int MAX_DECIMAL_BYTES = 400;
  private static final int MAX_DECIMAL_SCALE = 1000;

  static AvroScalar ofWhole(long value, @Nullable LogicalType type) {
    try {
      return switch (type == null ? "" : type.getName()) {
        case "date" -> temporal(LocalDate.ofEpochDay(value).toString());
        case "time-millis" -> time(Duration.ofMillis(value));
        case "time-micros" -> time(Duration.of(value, ChronoUnit.MICROS));
        case "timestamp-millis" -> instant(value, ChronoUnit.MILLIS);
        case "timestamp-micros" -> instant(value, ChronoUnit.MICROS);
        case "timestamp-nanos" -> instant(value, ChronoUnit.NANOS);
        case "local-timestamp-millis" -> local(value, ChronoUnit.MILLIS);
        case "local-timestamp-micros" -> local(value, ChronoUnit.MICROS);
        case "local-timestamp-nanos" -> local(value, ChronoUnit.NANOS);
        default -> new AvroScalar(CellKind.NUMBER, Long.toString(value));
      };
    } catch (DateTimeException | ArithmeticException _) {
      return error("expected a date or time, received one that is out of range");
    }
  }

  /** JSON's syntax has no NaN or infinity, so those are text. */
  static AvroScalar ofFloating(boolean finite, String text) {
    return new AvroScalar(finite ? CellKind.NUMBER : CellKind.TEXT, text);
  }

  static AvroScalar ofBinary(ByteBuffer bytes, @Nullable LogicalType type) {
    if (type instanceof LogicalTypes.Decimal decimal) {
      int length = bytes.remaining();
      if (length == 0 || length > MAX_DECIMAL_BYTES || decimal.getScale() > MAX_DECIMAL_SCALE) {
        return error("expected a number, received a decimal with no digits or far too many");
      }
      byte[] digits = new byte[length];
      bytes.get(digits);
      BigInteger unscaled = new BigInteger(digits);
      return new AvroScalar(
          CellKind.NUMBER, new BigDecimal(unscaled, decimal.getScale()).toPlainString());
    }
    if (type != null && type.getName().equals("uuid")) {
      return new AvroScalar(CellKind.TEXT, new UUID(bytes.getLong(), bytes.getLong()).toString());
    }
    return error("expected a value, received Avro bytes that are no decimal or uuid");
  }

  private static AvroScalar time(Duration ofDay) {
    return temporal(
        DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(ofDay.toNanos())));
  }

  private static AvroScalar instant(long value, ChronoUnit unit) {
    return temporal(Instant.EPOCH.plus(value, unit).toString());
  }

  private static AvroScalar local(long value, ChronoUnit unit) {
    LocalDateTime local = LocalDateTime.ofInstant(Instant.EPOCH.plus(value, unit), ZoneOffset.UTC);
    return temporal(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local));
  }

  private static AvroScalar temporal(String iso) {
    return new AvroScalar(CellKind.TEMPORAL, iso);
  }

  private static AvroScalar error(String message) {
    return new AvroScalar(CellKind.ERROR, message);
  }
}
