package dev.ferry.console.index;

import dev.ferry.feeds.Schedule;
import dev.ferry.report.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where one feed stands.
 *
 * @param recent its last outcomes, newest first
 * @param late a scheduled delivery was missed, and nothing has been accepted since
 * @param sequence the last place in its history that is taken
 * @param runs how many reports of each status the whole ledger has
 * @param rows the rows of those reports
 */
public record FeedState(
    List<Summary> recent,
    @Nullable Summary lastAccepted,
    boolean late,
    long sequence,
    int openRuns,
    Map<Status, Long> runs,
    Map<Status, Long> rows) {

  /** The schedule's first slot that is still running or to come, and has had no delivery. */
  public Optional<Instant> nextDue(Schedule schedule, Instant now) {
    return schedule
        .nextAfter(now.minus(schedule.within()))
        .flatMap(slot -> isMet(schedule, slot) ? schedule.nextAfter(slot) : Optional.of(slot));
  }

  /** An early delivery counts for a slot if no earlier slot is as near to it. */
  private boolean isMet(Schedule schedule, Instant slot) {
    return recent.stream()
        .map(Summary::receivedAt)
        .filter(Objects::nonNull)
        .findFirst()
        .filter(received ->
            !received.isBefore(slot)
                || schedule
                    .nextAfter(received.minus(Duration.between(received, slot)))
                    .equals(Optional.of(slot)))
        .isPresent();
  }
}
