package dev.ferry.validator.order;

import java.util.ArrayList;
import java.util.List;

/** The first ranges of positions that a part still lacks, such as {@code 4, 7-9}. */
public final class Gaps {
  private static final int MAX_RANGES = 20;

  private final List<String> ranges = new ArrayList<>();
  private final long last;
  private long seenTo;
  private boolean more;

  Gaps(long released, long last) {
    this.last = last;
    seenTo = released;
  }

  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  /** Positions must ascend. */
  void arrived(long position) {
    long gapEnd = Math.min(position - 1, last);
    if (gapEnd > seenTo) {
      if (isFull()) {
        more = true;
      } else {
        ranges.add(gapEnd == seenTo + 1 ? "" + gapEnd : (seenTo + 1) + "-" + gapEnd);
      }
    }
    seenTo = Math.max(seenTo, position);
  }

  boolean isFull() {
    return ranges.size() == MAX_RANGES;
  }

  Gaps finished() {
    arrived(last + 1);
    return this;
  }

  Gaps cutShort() {
    // The first position that has not been released is missing, whatever was not looked at.
    if (ranges.isEmpty()) {
      arrived(seenTo + 2);
    }
    more = seenTo < last || more;
    return this;
  }

  @Override
  public String toString() {
    return String.join(", ", ranges) + (more ? " and perhaps later ones" : "");
  }
}
