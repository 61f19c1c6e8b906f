package dev.ferry.intake.pulls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawRows;
import dev.ferry.wire.Seal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** What a pull sent: each row as its cells joined by a space, and the seal. */
public record Pulled(List<String> rows, Seal seal) {
  public static final Instant NOW = Instant.parse("2026-03-01T00:00:00Z");
  public static final Envelope ENVELOPE =
      new Envelope(new Attempt("orders", "r1", "1"), "v1", Origin.PULL, NOW);

  public static Pulled of(String feed) {
    return of(feed, null, null, Map.of());
  }

  public static Pulled of(String feed, String cursor, String from, Map<String, String> variables) {
    Pull pull =
        new Pull(
            FeedLoader.parse(feed, "orders.yaml"),
            new PullRequest("r1", true, from, null, false),
            cursor,
            new Environment(variables),
            Path.of("target", "spool"));
    List<String> rows = new ArrayList<>();
    Seal seal = pull.read(ENVELOPE, into(rows));
    assertThat(seal.parts().getFirst().rows()).isEqualTo(rows.size());
    return new Pulled(rows, seal);
  }

  /** Also checks that positions count from 1 without a gap. */
  public static Consumer<RawChunk> into(List<String> rows) {
    return chunk -> {
      for (RawRows row = new RawRows(chunk.rows()); row.nextRow(); ) {
        if (row.position() != rows.size() + 1) {
          throw new AssertionError("position " + row.position() + " follows " + rows.size());
        }
        StringJoiner cells = new StringJoiner(" ");
        while (row.nextCell()) {
          cells.add(row.text());
        }
        rows.add(cells.toString());
      }
    };
  }

  /** The one fault of a pull that must then have no digest and move no cursor. */
  public String fault() {
    assertThat(seal.findings().diagnostics()).hasSize(1);
    assertThat(seal.digest()).isNull();
    assertThat(seal.submission().cursor()).isNull();
    return seal.findings().diagnostics().getFirst().describe("orders");
  }

  /** The rows of a pull that must have no fault. */
  public List<String> wholeRows() {
    assertThat(seal.findings().diagnostics()).isEmpty();
    assertThat(seal.digest()).isNotNull();
    return rows;
  }

  public String nextCursor() {
    wholeRows();
    return seal.submission().cursor().next();
  }
}
