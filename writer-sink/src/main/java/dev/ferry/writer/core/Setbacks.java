package dev.ferry.writer.core;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Counts the failed transactions of each verdict, across the restarts that they cause. A verdict
 * that has failed gets a transaction of its own; one that keeps failing parks its feed.
 */
public final class Setbacks {
  static final int TRIES = 4;

  private record Setback(int failures, String cause, boolean alerted) {}

  private final Map<Long, Setback> byOffset = new HashMap<>();
  private List<Long> inFlight = List.of();

  /** Blames the transaction that was under way, if there was one. */
  public void blame(String cause) {
    for (long offset : inFlight) {
      Setback before = byOffset.getOrDefault(offset, new Setback(0, cause, false));
      byOffset.put(offset, new Setback(before.failures + 1, cause, before.alerted));
    }
    inFlight = List.of();
  }

  /** Gives each verdict that parked its feed one more try. */
  public void forgive() {
    byOffset.replaceAll(
        (offset, it) -> new Setback(Math.min(it.failures, TRIES - 1), it.cause, it.alerted));
  }

  void begin(List<Long> offsets) {
    inFlight = offsets;
  }

  void succeed() {
    inFlight.forEach(byOffset::remove);
    inFlight = List.of();
  }

  boolean hasFailed(long offset) {
    return byOffset.containsKey(offset);
  }

  /** Why the verdict is given up on for now, if it is. */
  Optional<String> hopeless(long offset) {
    return Optional.ofNullable(byOffset.get(offset))
        .filter(setback -> setback.failures >= TRIES)
        .map(Setback::cause);
  }

  boolean isAlerted(long offset) {
    return requireNonNull(byOffset.get(offset)).alerted;
  }

  void alerted(long offset) {
    byOffset.computeIfPresent(offset, (key, it) -> new Setback(it.failures, it.cause, true));
  }
}
