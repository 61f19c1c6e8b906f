package dev.ferry.writer.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Message;
import dev.ferry.wire.StagedChunk;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PreflightTest {
  private static final int MIB = 1 << 20;

  private static final class WholeLog implements ChunkLog {
    @Override
    public boolean spans(long first, long last) {
      return true;
    }

    @Override
    public Message at(long offset) {
      throw new AssertionError("a preflight reads no chunk");
    }
  }

  @Test
  void aTypedChunkCountsOnceHoweverManyStagedChunksPointIntoIt() {
    assertThat(obstacleInOneSecond(LongStream.range(0, 40).map(staged -> staged / 2))).isEmpty();
    assertThat(obstacleInOneSecond(LongStream.range(0, 40))).contains(Code.CAPACITY);
  }

  /** For a run of a staged chunk for each offset given, at which lies a typed chunk of 1 MiB. */
  private static Optional<Code> obstacleInOneSecond(LongStream sources) {
    List<Staging.Entry> chunks =
        sources
            .mapToObj(at -> new Staging.Entry(at, "", 1, 10, new StagedChunk.Source(at, MIB), null))
            .toList();
    Report report =
        new Attempt("orders", "monday", "1")
            .report(Status.VALID)
            .rows(chunks.size())
            .parts(List.of(new Part("orders.csv", null, chunks.size(), null, null, null)))
            .build();
    StagingArea area = new StagingArea(new WholeLog(), new WholeLog());
    return new Preflight(area, Duration.ofSeconds(1))
        .obstacle(report, List.of(chunks))
        .map(Diagnostic::code);
  }
}
