package dev.ferry.console.index;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;

/**
 * Names a report by where it is kept, and orders listings: open runs, then the newest first.
 *
 * @param millis when it was decided; for an open run, when it began
 * @param offset for an open run, a hash of its attempt, which outlasts updates of its progress
 */
public record ReportId(long millis, Shelf shelf, int partition, long offset)
    implements Comparable<ReportId> {

  /** The topic that holds a report. */
  public enum Shelf {
    LEDGER,
    REJECTIONS,
    OPEN
  }

  private static final Comparator<ReportId> AS_LISTED =
      Comparator.comparing((ReportId id) -> id.shelf == Shelf.OPEN)
          .thenComparingLong(ReportId::millis)
          .thenComparing(ReportId::shelf)
          .thenComparingInt(ReportId::partition)
          .thenComparingLong(ReportId::offset)
          .reversed();

  /** The ID that {@link #toString} wrote, if this is one. */
  public static Optional<ReportId> parse(String text) {
    if (!text.matches("\\d{1,18}-[0-2]-\\d{1,9}-\\d{1,18}")) {
      return Optional.empty();
    }
    long[] numbers = Arrays.stream(text.split("-")).mapToLong(Long::parseLong).toArray();
    return Optional.of(
        new ReportId(numbers[0], Shelf.values()[(int) numbers[1]], (int) numbers[2], numbers[3]));
  }

  @Override
  public int compareTo(ReportId other) {
    return AS_LISTED.compare(this, other);
  }

  @JsonValue
  @Override
  public String toString() {
    return millis + "-" + shelf.ordinal() + "-" + partition + "-" + offset;
  }
}
