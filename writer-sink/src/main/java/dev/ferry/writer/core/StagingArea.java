package dev.ferry.writer.core;

import dev.ferry.wire.Message;
import dev.ferry.wire.StagedChunk;
import dev.ferry.wire.StagedRows;
import dev.ferry.wire.TypedChunk;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Where a run's rows wait: staged chunks in one log, and the values they point to in another. */
public record StagingArea(ChunkLog validated, ChunkLog normalized) {

  /** Whether nothing has been deleted that is needed to read these chunks. */
  boolean holds(List<Staging.Entry> chunks) {
    var uncached = chunks.stream().filter(chunk -> chunk.cached() == null);
    return holds(validated, uncached.mapToLong(Staging.Entry::offset))
        && holds(normalized, sourcesOf(chunks).mapToLong(StagedChunk.Source::offset));
  }

  /** How much is read to publish these chunks. */
  static long bytesOf(List<Staging.Entry> chunks) {
    return chunks.stream().mapToLong(Staging.Entry::bytes).sum()
        + sourcesOf(chunks).mapToLong(StagedChunk.Source::bytes).sum();
  }

  private static Stream<StagedChunk.Source> sourcesOf(List<Staging.Entry> chunks) {
    return chunks.stream().map(Staging.Entry::source).filter(Objects::nonNull).distinct();
  }

  private static boolean holds(ChunkLog log, LongStream offsets) {
    LongSummaryStatistics range = offsets.summaryStatistics();
    return range.getCount() == 0 || log.spans(range.getMin(), range.getMax());
  }

  StagedRows rowsOf(Staging.Entry entry) {
    StagedChunk chunk =
        entry.cached() != null ? entry.cached() : (StagedChunk) validated.at(entry.offset());
    if (chunk.source() == null) {
      return new StagedRows(chunk.rows());
    }
    Message source = normalized.at(chunk.source().offset());
    if (!chunk.refersTo(source)) {
      throw new IllegalStateException(
          "the normalized topic no longer has this run's rows at offset "
              + chunk.source().offset()
              + "; delete its records, and send the run again");
    }
    return new StagedRows(chunk.rows(), ((TypedChunk) source).rows());
  }
}
