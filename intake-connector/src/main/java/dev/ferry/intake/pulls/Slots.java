package dev.ferry.intake.pulls;

import dev.ferry.feeds.Schedule;
import dev.ferry.report.Code;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides which slot of a schedule is to be pulled, and names its run. */
final class Slots {
  private Slots() {}

  /**
   * The latest slot that has come, unless it is answered. One pull catches up on all that an outage
   * missed, since it cannot ask for the past.
   *
   * @param answered null if no slot ever was; then only a slot that is still awaited is due
   */
  static Optional<Instant> due(Schedule schedule, @Nullable Instant answered, Instant now) {
    Instant after = answered != null ? answered : now.minus(schedule.within());
    // Halves the time since then, as it may hold millions of slots.
    Instant due = null;
    for (Instant before = now; !hasNoSlot(schedule, after, now); ) {
      Instant middle = after.plus(Duration.between(after, before).dividedBy(2));
      if (hasNoSlot(schedule, middle, now)) {
        before = middle;
      } else {
        due = schedule.nextAfter(middle).orElseThrow();
        after = due;
        before = now;
      }
    }
    return Optional.ofNullable(due);
  }

  /** The slot in UTC, such as {@code 2026-02-11T05:00:00Z}. */
  static String runOf(Instant slot) {
    return slot.toString();
  }

  /** The slot that a report answers. A pull that was cut off ends at its deadline, and does not. */
  static Optional<Instant> answeredBy(Report report) {
    if (report.origin() != Origin.PULL
        || report.has(Code.DEADLINE)
        || report.has(Code.RUN_MISSING)) {
      return Optional.empty();
    }
    try {
      // Someone may have named a pull after a slot that is still to come.
      Instant begun = report.receivedAt();
      return Optional.of(Instant.parse(report.run()))
          .filter(slot -> begun != null && !slot.isAfter(begun));
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }

  private static boolean hasNoSlot(Schedule schedule, Instant after, Instant upTo) {
    return schedule.nextAfter(after).filter(slot -> !slot.isAfter(upTo)).isEmpty();
  }
}
