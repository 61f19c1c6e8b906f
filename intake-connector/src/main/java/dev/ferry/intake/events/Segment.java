package dev.ferry.intake.events;

import dev.ferry.report.Origin;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Message;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import dev.ferry.wire.RawRows;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Rows of one part that arrived in any order, with no {@code seq} twice. */
final class Segment {
  private static final Duration LONGEST = Duration.ofSeconds(5);

  private final Destination destination;
  private final Instant receivedAt;
  private final NavigableMap<Long, RowBuffer.EventRows> bySeq = new TreeMap<>();
  private long highestSeq;
  private long lastEvent;

  Segment(Destination destination, Instant receivedAt) {
    this.destination = destination;
    this.receivedAt = receivedAt;
  }

  /** Whether the segment already has one of {@code count} rows from {@code seq} on. */
  boolean overlaps(long seq, int count) {
    if (seq > highestSeq) {
      return false;
    }
    Map.Entry<Long, RowBuffer.EventRows> before = bySeq.floorEntry(seq + count - 1);
    return before != null && before.getKey() + before.getValue().count() > seq;
  }

  /** Its rows share the first one's time, by which the deadline is judged, so it must be short. */
  boolean isOver(Instant time) {
    return time.isAfter(receivedAt.plus(LONGEST));
  }

  void add(long seq, RowBuffer.EventRows rows, long event) {
    bySeq.put(seq, rows);
    highestSeq = Math.max(highestSeq, seq + rows.count() - 1);
    lastEvent = event;
  }

  /** The number that came with the rows added last. */
  long lastEvent() {
    return lastEvent;
  }

  /** Sends the rows in ascending {@code seq}. All must have come through one {@link RowBuffer}. */
  void sendTo(Consumer<Message> out) {
    Envelope envelope = new Envelope(destination.attempt(), null, Origin.EVENTS, receivedAt);
    Copier copier =
        new Copier(new RawChunker(envelope, destination.table(), destination.part(), out));
    bySeq.forEach((seq, rows) -> {
      for (RawChunk chunk : rows.chunks()) {
        copier.copy(chunk, seq - 1);
      }
    });
    copier.chunker.flush();
  }

  /** Renumbers rows and columns, so that a chunk names only the keys of its own part. */
  private static final class Copier {
    final RawChunker chunker;
    int[] columnPlusOne = new int[0];

    Copier(RawChunker chunker) {
      this.chunker = chunker;
    }

    void copy(RawChunk chunk, long rowsBefore) {
      if (columnPlusOne.length < chunk.columns().size()) {
        columnPlusOne = Arrays.copyOf(columnPlusOne, chunk.columns().size());
      }
      RawRows rows = new RawRows(chunk.rows());
      while (rows.nextRow()) {
        long seq = rowsBefore + rows.position();
        chunker.beginRow(seq, seq, 0);
        while (rows.nextCell()) {
          chunker.cell(
              column(chunk, rows), rows.kind(), rows.bytes(), rows.offset(), rows.length());
        }
        chunker.endRow();
      }
    }

    int column(RawChunk chunk, RawRows cell) {
      if (cell.kind() == CellKind.MALFORMED || cell.kind() == CellKind.EXTRA) {
        return 0;
      }
      int from = cell.column();
      if (columnPlusOne[from] == 0) {
        columnPlusOne[from] = chunker.column(chunk.columns().get(from)) + 1;
      }
      return columnPlusOne[from] - 1;
    }
  }
}
