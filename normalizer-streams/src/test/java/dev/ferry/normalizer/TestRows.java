package dev.ferry.normalizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.feeds.values.RowView;
import dev.ferry.report.Origin;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import dev.ferry.wire.RowFault;
import dev.ferry.wire.TypedChunk;
import dev.ferry.wire.TypedRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes raw rows from text, and reads typed ones back as text. */
final class TestRows {
  static final Instant START = Instant.parse("2026-02-11T06:00:00Z");

  record Cell(String label, CellKind kind, String text) {}

  record Row(List<String> values, List<RowFault> faults, long hash) {}

  private TestRows() {}

  static Feed feed(String settings) {
    return FeedLoader.parse("name: test\n" + settings, "test.yaml");
  }

  static Cell text(String label, String text) {
    return new Cell(label, CellKind.TEXT, text);
  }

  static Cell nested(String label, String json) {
    return new Cell(label, CellKind.NESTED, json);
  }

  static Envelope events(String attempt, Instant at) {
    return new Envelope(new Attempt("test", "r1", attempt), null, Origin.EVENTS, at);
  }

  static RawChunk chunk(Envelope envelope, String table, String part, List<List<Cell>> rows) {
    List<RawChunk> chunks = new ArrayList<>();
    RawChunker chunker = new RawChunker(envelope, table, part, chunks::add);
    for (int i = 0; i < rows.size(); i++) {
      chunker.beginRow(i + 1, i + 2, 0);
      rows.get(i).forEach(cell -> chunker.cell(chunker.column(cell.label), cell.kind, cell.text));
      chunker.endRow();
    }
    chunker.flush();
    assertThat(chunks).hasSize(1);
    return chunks.getFirst();
  }

  static RawChunk chunk(List<List<Cell>> rows) {
    return chunk(events("1", START), "", "part", rows);
  }

  static List<TypedChunk> normalize(Feed feed, RawChunk chunk) {
    List<TypedChunk> typed = new ArrayList<>();
    ChunkNormalizer.forReports().normalize(feed, chunk, typed::add);
    return typed;
  }

  static Row row(Feed feed, Cell... cells) {
    return rows(feed, normalize(feed, chunk(List.of(List.of(cells))))).getFirst();
  }

  static List<Row> rows(Feed feed, List<TypedChunk> chunks) {
    List<Row> rows = new ArrayList<>();
    for (TypedChunk chunk : chunks) {
      RowView view = new RowView(feed.table(chunk.table()).fields());
      for (TypedRows typed = new TypedRows(chunk.rows()); typed.next(); ) {
        view.wrap(typed.bytes(), typed.offset());
        assertThat(view.end()).isEqualTo(typed.offset() + typed.length());
        List<String> values =
            IntStream.range(0, view.fields().size())
                .mapToObj(i -> view.isNull(i) ? "null" : view.text(i))
                .toList();
        rows.add(new Row(values, typed.faults(), typed.hash()));
      }
    }
    return rows;
  }
}
