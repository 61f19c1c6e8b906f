package dev.ferry.feeds;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.OptionalLong;

/** The types that a cursor can have. Each maps its values to longs in the same order. */
public enum CursorType {
  /** Microseconds since 1970. */
  DATETIME(1_000_000, -62_135_596_800_000_000L, "2026-02-11T06:00:00Z"),
  /** Days since 1970. */
  DATE(1, -719_162, "2026-02-11"),
  INTEGER(1, Long.MIN_VALUE, "1200");

  private final long step;
  private final long least;
  private final String example;

  CursorType(long step, long least, String example) {
    this.step = step;
    this.least = least;
    this.example = example;
  }

  public static Optional<CursorType> of(FieldType type) {
    return switch (type) {
      case DATETIME -> Optional.of(DATETIME);
      case DATE -> Optional.of(DATE);
      case INTEGER -> Optional.of(INTEGER);
      default -> Optional.empty();
    };
  }

  /** The finest difference that a source is asked about; many APIs know only whole seconds. */
  public long step() {
    return step;
  }

  /** A value that no row is older than. */
  public long least() {
    return least;
  }

  /** The cursor of an Instant, LocalDate or Long. */
  public long fromValue(Object value) {
    return switch (this) {
      case DATETIME -> microsOf((Instant) value);
      case DATE -> ((LocalDate) value).toEpochDay();
      case INTEGER -> (Long) value;
    };
  }

  /** The Instant, LocalDate or Long that a cursor stands for. */
  public Object toValue(long cursor) {
    return switch (this) {
      case DATETIME -> Instant.EPOCH.plus(cursor, ChronoUnit.MICROS);
      case DATE -> LocalDate.ofEpochDay(cursor);
      case INTEGER -> cursor;
    };
  }

  /** The cursor of a row that changes at this moment, if cursors of this type tell the time. */
  public OptionalLong at(Instant moment, ZoneId zone) {
    return switch (this) {
      case DATETIME -> OptionalLong.of(fromValue(moment));
      case DATE -> OptionalLong.of(fromValue(LocalDate.ofInstant(moment, zone)));
      case INTEGER -> OptionalLong.empty();
    };
  }

  /** As reports show it. */
  public String text(long cursor) {
    return toValue(cursor).toString();
  }

  /**
   * Reads what {@link #text} wrote. A datetime may also be given as a date, which means 00:00 UTC.
   *
   * @throws FeedException if the text is no cursor of this type
   */
  public long parse(String text) {
    try {
      return fromValue(
          switch (this) {
            case DATETIME ->
                OffsetDateTime.parse(text.contains("T") ? text : text + "T00:00Z").toInstant();
            case DATE -> LocalDate.parse(text);
            case INTEGER -> Long.valueOf(text);
          });
    } catch (DateTimeException | NumberFormatException | ArithmeticException _) {
      throw new FeedException("expected a cursor such as " + example + ", received " + text);
    }
  }

  private static long microsOf(Instant moment) {
    long seconds = Math.multiplyExact(moment.getEpochSecond(), 1_000_000);
    return Math.addExact(seconds, moment.getLong(ChronoField.MICRO_OF_SECOND));
  }
}
