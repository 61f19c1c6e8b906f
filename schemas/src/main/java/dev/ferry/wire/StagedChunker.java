package dev.ferry.wire;

import dev.ferry.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * Packs rows for {@link StagedChunk}s. A value that lies unchanged in a typed chunk that is kept in
 * the log is only pointed to, which spares the brokers another copy of it.
 */
public final class StagedChunker {
  private final ByteWriter rows;
  private final @Nullable TypedChunk kept;
  private int count;
  private boolean points;

  /** {@code from} is the chunk that the rows are taken from, unless they come from the store. */
  public StagedChunker(ByteWriter buffer, @Nullable TypedChunk from) {
    rows = buffer;
    kept = from != null && from.isKept() ? from : null;
    rows.clear();
  }

  /** {@code key} is null in a table with no primary key. */
  @SuppressWarnings("ReferenceEquality") // Only bytes of that very array can be pointed to.
  public void add(long row, @Nullable ByteWriter key, byte[] avro, int offset, int length) {
    rows.writeUnsigned(row);
    if (key == null) {
      rows.writeLong(-1);
    } else {
      rows.writeBytes(key);
    }
    if (kept != null && avro == kept.rows().bytes()) {
      rows.writeLong(~length);
      rows.writeUnsigned(offset - kept.rows().offset());
      points = true;
    } else {
      rows.writeBytes(avro, offset, length);
    }
    count++;
  }

  public boolean isEmpty() {
    return count == 0;
  }

  public boolean isFull() {
    return rows.size() >= Limits.BATCH_BYTES;
  }

  /** The rows that were added since the last {@link #clear}. */
  public StagedChunk toChunk(Envelope envelope, long window, String table, String part) {
    StagedChunk.Source source =
        kept != null && points ? new StagedChunk.Source(kept.keptAt(), kept.rows().length()) : null;
    return new StagedChunk(envelope, window, table, part, Rows.copyOf(rows, count), source);
  }

  public void clear() {
    rows.clear();
    count = 0;
    points = false;
  }
}
