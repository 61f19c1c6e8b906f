package dev.ferry.validator.order;

import com.fasterxml.jackson.annotation.JsonAutoDetect;

/** How far one part has come. Its window stores it, and its {@link Sequencer} changes it. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
public final class Progress {
  long released;
  long highest;
  long contentHash;
  long heldRows;
  long heldBytes;
  long fragmentsEver;

  /** Whether held rows may have become due. */
  boolean unsettled;

  /** The first block of held rows to look at then. */
  long settleFrom;

  /** Rows 1 to this have been released. */
  public long released() {
    return released;
  }

  /** The highest position that has arrived. */
  public long highest() {
    return highest;
  }

  /** About how many rows have arrived; a repeat of a row that is still held counts again. */
  public long arrived() {
    return Math.min(highest, released + heldRows);
  }

  public long heldBytes() {
    return heldBytes;
  }

  /** A hash of the released events and their positions. */
  public long contentHash() {
    return contentHash;
  }

  public boolean hasWork() {
    return unsettled;
  }
}
