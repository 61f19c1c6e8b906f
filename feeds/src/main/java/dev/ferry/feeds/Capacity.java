package dev.ferry.feeds;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.report.Mode;
import dev.ferry.report.Origin;
import org.jspecify.annotations.Nullable;

/**
 * How small and how large a run may be.
 *
 * @param maxShrink the share of the current run's rows that a {@code replace} run may lose
 * @param maxBytes of input, unpacked
 */
public record Capacity(
    @Nullable Long minRows, double maxShrink, long maxRows, long maxBytes, int maxOpenRuns) {

  public static final Capacity DEFAULTS = new Capacity(null, 0.5, 100_000_000, 50L << 30, 10_000);

  /** An empty file or snapshot is nearly always a fault; an empty increment is not. */
  public long minRowsFor(Origin origin, Mode mode) {
    return requireNonNullElse(minRows, origin == Origin.FILE || mode == Mode.REPLACE ? 1L : 0L);
  }
}
