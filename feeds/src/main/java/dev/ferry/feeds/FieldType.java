package dev.ferry.feeds;

import java.util.Locale;

/** The types of value. Each comment gives its Avro type, then its Java class. */
public enum FieldType {
  /** {@code string}; String. */
  STRING,
  /** {@code long}; Long. */
  INTEGER,
  /** {@code double}; Double. */
  NUMBER,
  /** {@code decimal} on {@code bytes}; BigDecimal at the field's scale. */
  DECIMAL,
  /** {@code boolean}; Boolean. */
  BOOLEAN,
  /** {@code date} on {@code int}; LocalDate. */
  DATE,
  /** {@code time-micros} on {@code long}; LocalTime. */
  TIME,
  /** {@code timestamp-micros} on {@code long}; Instant. */
  DATETIME,
  /** {@code int}; Long. */
  YEAR,
  /** {@code uuid} on {@code string}, in lower case; String. */
  UUID;

  /** Whether values can be summed. */
  public boolean isNumeric() {
    return this == INTEGER || this == NUMBER || this == DECIMAL;
  }

  public boolean isTemporal() {
    return this == DATE || this == TIME || this == DATETIME;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
