package dev.ferry.feeds.expression;

import dev.cel.common.types.CelType;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.types.SimpleType;
import dev.ferry.feeds.FieldType;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** A type as CEL's checker and its runtime know it. */
enum ValueKind {
  STRING(SimpleType.STRING, String.class),
  BOOL(SimpleType.BOOL, Boolean.class),
  INT(SimpleType.INT, Long.class),
  DOUBLE(SimpleType.DOUBLE, Double.class),
  DECIMAL(OpaqueType.create("decimal"), Decimal.class),
  TIMESTAMP(SimpleType.TIMESTAMP, Instant.class),
  DURATION(SimpleType.DURATION, Duration.class),
  ANY(SimpleType.DYN, Object.class);

  /** Each is wider than the one before. */
  static final List<ValueKind> NUMBERS = List.of(INT, DOUBLE, DECIMAL);

  final CelType type;
  final Class<?> runtimeClass;

  ValueKind(CelType type, Class<?> runtimeClass) {
    this.type = type;
    this.runtimeClass = runtimeClass;
  }

  /** A date is its midnight in UTC, and a time is the duration since midnight. */
  static ValueKind of(FieldType type) {
    return switch (type) {
      case STRING, UUID -> STRING;
      case INTEGER, YEAR -> INT;
      case NUMBER -> DOUBLE;
      case DECIMAL -> DECIMAL;
      case BOOLEAN -> BOOL;
      case DATE, DATETIME -> TIMESTAMP;
      case TIME -> DURATION;
    };
  }

  /** {@link #ANY} also stands for null, lists and maps. */
  static ValueKind of(CelType type) {
    return Arrays.stream(values()).filter(kind -> kind.type.equals(type)).findFirst().orElse(ANY);
  }

  /** Whether values of the two kinds can be equal. */
  boolean goesWith(ValueKind other) {
    return this == other
        || this == ANY
        || other == ANY
        || (NUMBERS.contains(this) && NUMBERS.contains(other));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
