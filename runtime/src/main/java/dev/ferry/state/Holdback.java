package dev.ferry.state;

import org.jspecify.annotations.Nullable;

/**
 * Says how much of one partition of a stage's input may be deleted, when the stage's output points
 * into it. All that was made of the input below a committed offset lies below any later end of the
 * output; once the next stage has gone past that end, nobody needs that input. It may be forgotten
 * at any time, which only puts off a deletion.
 */
public final class Holdback {
  private record Mark(long committed, long outputEnd) {}

  private @Nullable Mark waiting;

  /**
   * The offset below which the input may be deleted now, or 0.
   *
   * @param outputEnd must be read after {@code committed}, and count uncommitted records too
   * @param outputNeededFrom what the next stage has committed
   */
  public long deletableBelow(long committed, long outputEnd, long outputNeededFrom) {
    if (outputNeededFrom >= outputEnd) {
      waiting = null;
      return committed;
    }
    // Under steady load the next stage is always a little behind, so an earlier mark serves.
    if (waiting != null && outputNeededFrom < waiting.outputEnd) {
      return 0;
    }
    long passed = waiting == null ? 0 : waiting.committed;
    waiting = new Mark(committed, outputEnd);
    return passed;
  }
}
