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
    return switch (value) {
      case null -> NullValue.NULL_VALUE;
      case BigDecimal decimal -> new Decimal(decimal);
      case LocalDate date -> date.atStartOfDay().toInstant(ZoneOffset.UTC);
      case LocalTime time -> Duration.ofNanos(time.toNanoOfDay());
      default -> value;
    };
  }

  /** What is no value of the type, such as a date at noon, is left for the field to refuse. */
  static @Nullable Object fromCel(Object value, FieldType type) {
    return switch (value) {
      case Decimal decimal -> decimal.value();
      case Instant instant
          when type == FieldType.DATE && instant.equals(instant.truncatedTo(ChronoUnit.DAYS)) ->
          LocalDate.ofInstant(instant, ZoneOffset.UTC);
      case Duration time when !time.isNegative() && time.toDays() == 0 ->
          LocalTime.MIDNIGHT.plus(time);
      case NullValue _ -> null;
      default -> value;
    };
  }
}
