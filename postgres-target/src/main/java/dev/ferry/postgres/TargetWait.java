package dev.ferry.postgres;

import dev.ferry.report.TargetStatus;
import dev.ferry.report.TargetStatus.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Judges a feed's target statuses, as they arrive, for someone who waits for one run. */
final class TargetWait {
  private static final Duration PATIENCE_WHEN_DOWN = Duration.ofSeconds(20);
  private static final Duration PATIENCE_WITH_SILENCE = StatusPublisher.HEARTBEAT.multipliedBy(9);

  private final long wanted;
  private final Instant deadline;
  private final Map<String, Instant> lastHeard = new LinkedHashMap<>();
  private final Map<String, Instant> downSince = new HashMap<>();
  private final List<String> problems = new ArrayList<>();

  TargetWait(List<String> targets, long wanted, Instant now, Duration timeout) {
    deadline = now.plus(timeout);
    this.wanted = wanted;
    targets.forEach(target -> lastHeard.put(target, now));
  }

  void hear(TargetStatus status, Instant now) {
    String target = status.target();
    if (lastHeard.replace(target, now) == null || status.latest() < wanted) {
      return;
    }
    // With a problem and nothing left to load, the position is only what was seen some time ago.
    boolean confirmed = status.problem() == null || status.sequence() < status.latest();
    if (status.sequence() >= wanted && confirmed) {
      lastHeard.remove(target);
    } else if (status.state() == State.HELD) {
      giveUp(
          target,
          status.problem() + "; the target is held until the database or the run is corrected");
    } else if (status.state() == State.RETRYING
        && now.isAfter(downSince.computeIfAbsent(target, first -> now).plus(PATIENCE_WHEN_DOWN))) {
      giveUp(
          target,
          status.problem() + "; nothing is lost, and the target catches up when it is back");
    }
  }

  /** Whether every target has the run or is given up. */
  boolean isOver(Instant now) {
    Map.copyOf(lastHeard)
        .forEach((target, heard) -> {
          if (now.isAfter(heard.plus(PATIENCE_WITH_SILENCE))) {
            giveUp(
                target,
                "no word from target " + target + "; is `ferry serve` running the targets stage?");
          } else if (now.isAfter(deadline)) {
            giveUp(
                target,
                "target " + target + " is still loading; `ferry runs` shows how far it has come");
          }
        });
    return lastHeard.isEmpty();
  }

  List<String> problems() {
    return problems;
  }

  private void giveUp(String target, String problem) {
    lastHeard.remove(target);
    problems.add(problem);
  }
}
