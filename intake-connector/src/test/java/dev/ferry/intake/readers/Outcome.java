package dev.ferry.intake.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import dev.ferry.wire.RawRows;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What came of reading some bytes, in a form that is easy to assert on. */
record Outcome(List<String> rows, PartResult result) {
  static final String PEOPLE = "fields: [{name: id, type: integer}, {name: full_name}]\n";

  static Outcome of(String feed, String text) {
    return of(feed, "part", text.getBytes(UTF_8));
  }

  static Outcome of(String feed, String name, byte[] bytes) {
    return of(feed, name, bytes, Long.MAX_VALUE);
  }

  static Outcome of(String definition, String name, byte[] bytes, long maxUnpackedBytes) {
    Feed feed = FeedLoader.parse("name: test\n" + definition, "test");
    List<String> rows = new ArrayList<>();
    Envelope envelope =
        new Envelope(new Attempt("test", "run", "1"), null, Origin.FILE, Instant.EPOCH);
    RawChunker out = new RawChunker(envelope, "", name, chunk -> describe(chunk, rows));
    try (Bytes source = new Bytes(name, bytes, maxUnpackedBytes)) {
      PartResult result = PartReader.read(feed, feed.tables().getFirst(), source, out);
      assertThat(result.rows()).isEqualTo(rows.size());
      return new Outcome(rows, result);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The rows without their places, given that the file has no fault. */
  List<String> values() {
    assertThat(result.faults()).isEmpty();
    assertThat(result.complete()).isTrue();
    return rows.stream().map(row -> row.substring(row.indexOf(' ') + 1)).toList();
  }

  String fault() {
    assertThat(result.faults()).hasSize(1);
    return result.faults().getFirst().describe("test");
  }

  private static void describe(RawChunk chunk, List<String> into) {
    RawRows rows = new RawRows(chunk.rows());
    while (rows.nextRow()) {
      assertThat(rows.position()).isEqualTo(into.size() + 1);
      List<String> cells = new ArrayList<>();
      while (rows.nextCell()) {
        cells.add(
            switch (rows.kind()) {
              case EXTRA, MALFORMED -> rows.kind() + ":" + rows.text();
              case TEXT -> chunk.columns().get(rows.column()) + "=" + rows.text();
              default -> chunk.columns().get(rows.column()) + "=" + rows.kind() + ":" + rows.text();
            });
      }
      into.add(rows.row() + "@" + rows.line() + " " + String.join("|", cells));
    }
  }

  private static final class Bytes implements PartSource, Closeable {
    private final String name;
    private final byte[] bytes;
    private final long maxUnpackedBytes;
    private Path file;

    Bytes(String name, byte[] bytes, long maxUnpackedBytes) {
      this.name = name;
      this.bytes = bytes;
      this.maxUnpackedBytes = maxUnpackedBytes;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public InputStream open() {
      return new ByteArrayInputStream(bytes);
    }

    @Override
    public Path file() throws IOException {
      file = Files.createTempFile("part", null);
      return Files.write(file, bytes);
    }

    @Override
    public long maxUnpackedBytes() {
      return maxUnpackedBytes;
    }

    @Override
    public void close() throws IOException {
      if (file != null) {
        Files.delete(file);
      }
    }
  }
}
