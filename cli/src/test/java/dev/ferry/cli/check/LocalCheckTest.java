package dev.ferry.cli.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.intake.RunInput;
import dev.ferry.report.Code;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.validator.Observer;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import dev.ferry.wire.Seal;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class LocalCheckTest {
  private static final Feed FEED =
      FeedLoader.parse(
          "{name: test, fields: [{name: id, type: integer}], capacity: {maxRows: 1000}}",
          "test.yaml");

  @Test
  void stopsReadingARunThatIsOverCapacity() {
    Report report = LocalCheck.of(FEED, new Rows(Long.MAX_VALUE), null);

    assertThat(report.has(Code.CAPACITY)).isTrue();
    assertThat(report.run()).isEqualTo("r1");
    assertNoThreadIsLeft();
  }

  @Test
  void aFailureOfTheReaderReachesTheCaller() {
    assertThatThrownBy(() -> LocalCheck.of(FEED, new Rows(10), null)).hasMessage("reader broke");
    assertNoThreadIsLeft();
  }

  @Test
  void aFailureOfAListenerStopsTheReader() {
    LocalCheck check =
        new LocalCheck(
            FEED,
            Observer.NONE,
            chunk -> {
              throw new IllegalStateException("disk full");
            });

    assertThatThrownBy(() -> check.check(new Rows(Long.MAX_VALUE))).hasMessage("disk full");
    assertNoThreadIsLeft();
  }

  private static void assertNoThreadIsLeft() {
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("ferry-check"));
  }

  /** Gives this many chunks of one row, and then fails. */
  private record Rows(long count) implements RunInput {
    @Override
    public String run() {
      return "r1";
    }

    @Override
    public Origin origin() {
      return Origin.FILE;
    }

    @Override
    public Seal read(Envelope envelope, Consumer<RawChunk> out) {
      RawChunker rows = new RawChunker(envelope, "", "a.csv", out);
      for (long row = 1; row <= count; row++) {
        rows.beginRow(row, row, 0);
        rows.cell(rows.column("id"), CellKind.TEXT, "1");
        rows.endRow();
        rows.flush();
      }
      throw new IllegalStateException("reader broke");
    }
  }
}
