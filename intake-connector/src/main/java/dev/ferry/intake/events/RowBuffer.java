package dev.ferry.intake.events;

import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Limits;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes an event's rows as they are read, since the keys that say where they belong may come after
 * them. Events share its column numbers, so that a known key costs one lookup.
 */
final class RowBuffer {
  private static final int MAX_ROWS_PER_EVENT = 100_000;
  private static final int MAX_BYTES_PER_EVENT = 4 * Limits.RECORD_BYTES;

  private static final Envelope NOWHERE =
      new Envelope(new Attempt("", "", ""), null, Origin.EVENTS, Instant.EPOCH);

  /** The rows of one event. */
  record EventRows(List<RawChunk> chunks, int count) {}

  private List<RawChunk> chunks = new ArrayList<>(1);
  private final RawChunker cells = new RawChunker(NOWHERE, "", "", this::keep);
  private int count;
  private long bytes;
  private long bytesBeforeEvent;

  /** Where the cells of the current row go. */
  RawChunker cells() {
    return cells;
  }

  void beginRow() {
    if (++count > MAX_ROWS_PER_EVENT) {
      throw new BadEvent("the event has more than " + MAX_ROWS_PER_EVENT + " rows");
    }
    cells.beginRow(count, count, 0);
  }

  void endRow() {
    cells.endRow();
    if (bytes - bytesBeforeEvent > MAX_BYTES_PER_EVENT) {
      throw new BadEvent("the event's rows are too large as text; send fewer in each event");
    }
  }

  /** Removes the rows that have ended since the last call, and drops any that has not. */
  EventRows take() {
    cells.discardRow();
    cells.flush();
    EventRows taken = new EventRows(chunks, count);
    chunks = new ArrayList<>(1);
    count = 0;
    bytesBeforeEvent = bytes;
    return taken;
  }

  /** The size of all the rows that it has ever held. */
  long bytes() {
    return bytes;
  }

  /** Whether the keys seen so far have used up the column numbers, so that rows may be refused. */
  boolean isOutOfColumns() {
    return cells.columns().size() == Limits.COLUMNS;
  }

  boolean hasColumns() {
    return !cells.columns().isEmpty();
  }

  private void keep(RawChunk chunk) {
    chunks.add(chunk);
    bytes += chunk.rows().length();
  }
}
