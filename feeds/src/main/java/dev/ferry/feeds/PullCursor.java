package dev.ferry.feeds;

import org.jspecify.annotations.Nullable;

/**
 * Makes a pull ask only for the rows that have changed since the last accepted one.
 *
 * @param field a datetime, date or integer that grows whenever a row changes
 * @param param the query parameter, or the SQL placeholder, that takes the value
 * @param overlap how far before the cursor a pull starts: in microseconds for a datetime, in days
 *     for a date
 * @param start where the first pull starts, in the same unit; null to read everything
 * @param stablePages no row falls between two pages when another row changes during the pull
 */
public record PullCursor(
    Field field, String param, long overlap, @Nullable Long start, boolean stablePages) {

  public CursorType type() {
    return CursorType.of(field.type()).orElseThrow();
  }

  /**
   * The value that the source is asked for. It is always before the cursor, so that rows that tie
   * with the cursor are read again whether the source compares with {@code >} or {@code >=}.
   */
  public long since(long cursor) {
    long back = Math.max(overlap, type().step());
    long since = cursor < type().least() + back ? type().least() : cursor - back;
    return since - Math.floorMod(since, type().step());
  }
}
