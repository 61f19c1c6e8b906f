package dev.ferry.writer.core;

import dev.ferry.wire.Message;

/** One partition of an internal topic, from which chunks are read by their offsets. */
public interface ChunkLog {

  /** Whether the log reaches from the first of these offsets to the last. */
  boolean spans(long first, long last);

  /** The message at this offset. It is quickest when offsets ascend or repeat. */
  Message at(long offset);
}
