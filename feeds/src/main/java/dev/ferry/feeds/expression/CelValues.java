package dev.ferry.feeds.expression;

import dev.cel.common.values.NullValue;
import dev.ferry.feeds.FieldType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Carries values between a row's classes and CEL's. */
final class CelValues {
  private CelValues() {}

  static Object toCel(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return new Decimal(decimal);
    }
    if (value instanceof LocalDate date) {
      return date.atStartOfDay().toInstant(ZoneOffset.UTC);
    }
    if (value instanceof LocalTime time) {
      return Duration.ofNanos(time.toNanoOfDay());
    }
    return value == null ? NullValue.NULL_VALUE : value;
  }

  /** What is no value of the type, such as a date at noon, is left for the field to refuse. */
  static @Nullable Object fromCel(Object value, FieldType type) {
    if (value instanceof Decimal decimal) {
      return decimal.value();
    }
    if (type == FieldType.DATE
        && value instanceof Instant instant
        && instant.equals(instant.truncatedTo(ChronoUnit.DAYS))) {
      return LocalDate.ofInstant(instant, ZoneOffset.UTC);
    }
    if (value instanceof Duration time && !time.isNegative() && time.toDays() == 0) {
      return LocalTime.MIDNIGHT.plus(time);
    }
    return value instanceof NullValue ? null : value;
  }
}
