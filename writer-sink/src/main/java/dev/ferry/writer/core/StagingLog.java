package dev.ferry.writer.core;

import dev.ferry.wire.StagedChunk;

/** The partition of validated messages, which is also where a run's rows wait. */
public interface StagingLog {

  /** The first offset that has not been deleted. */
  long start();

  /** The chunk at this offset. It is quickest when offsets ascend. */
  StagedChunk chunkAt(long offset);
}
