package dev.ferry.console.index;

import dev.ferry.report.TargetStatus;
import org.jspecify.annotations.Nullable;

/** A database's place in its feed's history; {@code lag} counts runs and retractions. */
public record TargetLag(
    String name, String state, long sequence, long lag, @Nullable String problem) {

  /**
   * Where a target stands against the feed's latest sequence number.
   *
   * @param status may be an old one, from a stage that has stopped
   */
  public static TargetLag of(String target, long latest, @Nullable TargetStatus status) {
    long reached = status == null ? 0 : status.sequence();
    long lag = Math.max(0, latest - reached);
    if (status == null || status.state() == TargetStatus.State.CURRENT) {
      return new TargetLag(target, lag == 0 ? "current" : "waiting", reached, lag, null);
    }
    return new TargetLag(target, status.state().toString(), reached, lag, status.problem());
  }
}
