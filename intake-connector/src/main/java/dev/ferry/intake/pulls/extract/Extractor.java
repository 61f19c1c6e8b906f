package dev.ferry.intake.pulls.extract;

import dev.ferry.wire.RawChunker;
import org.jspecify.annotations.Nullable;

/** Reads one source from its first row to its last. */
public interface Extractor {

  /**
   * Writes the rows at positions from 1, and leaves it to the caller to flush them.
   *
   * @param since the cursor value to ask for, or null for every row
   */
  Extracted extract(@Nullable Long since, RawChunker rows) throws SourceFault;
}
