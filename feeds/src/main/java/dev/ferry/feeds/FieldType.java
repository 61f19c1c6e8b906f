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

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
