package dev.ferry.wire;

import org.jspecify.annotations.Nullable;

/**
 * Rows ready to publish if the verdict allows; see {@link StagedRows}. A part's staged chunks come
 * in order, each once.
 *
 * @param source the typed chunk in which the rows' values were left, if they were
 */
public record StagedChunk(
    Envelope envelope, long window, String table, String part, Rows rows, @Nullable Source source)
    implements Message.Chunk {

  /** A typed chunk's offset in the same partition of its own topic, and the size of its rows. */
  public record Source(long offset, int bytes) {}

  /** Whether this is the chunk that {@link #source} meant, and not another at the same offset. */
  public boolean refersTo(Message message) {
    return source != null
        && message instanceof TypedChunk typed
        && typed.envelope().attempt().equals(envelope.attempt())
        && typed.part().equals(part)
        && typed.rows().length() == source.bytes;
  }
}
