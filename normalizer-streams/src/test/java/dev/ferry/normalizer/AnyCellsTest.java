package dev.ferry.normalizer;

import static dev.ferry.normalizer.TestRows.chunk;
import static dev.ferry.normalizer.TestRows.feed;
import static dev.ferry.normalizer.TestRows.normalize;
import static dev.ferry.normalizer.TestRows.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Feed;
import dev.ferry.normalizer.TestRows.Cell;
import dev.ferry.normalizer.TestRows.Row;
import dev.ferry.wire.CellKind;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AnyCellsTest {
  private static final Feed FEED =
      feed(
          """
          read: {unknownColumns: reject}
          fields:
            - {name: a, type: string, aliases: [alias], constraints: {required: true}}
            - {name: b, type: number, constraints: {required: true}}
            - {name: c, type: decimal, scale: 2, path: /n/x, constraints: {required: true}}
            - {name: d, type: datetime, zone: Europe/Berlin, path: /n/y/0}
            - {name: e, type: boolean, default: false}
          """);
  private static final List<String> LABELS = List.of("a", "alias", "b", "n", "e", "other", "");
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "\u00a0",
          "1",
          "1e99999",
          "é\0",
          "true",
          "2026-03-29 02:30",
          "[]",
          "{\"x\":",
          "{\"x\":1,\"x\":2}",
          "{\"x\":NaN}",
          "{\"\\ud800\":1}",
          "{\"x\":1.5,\"y\":[\"2026-02-11\"]}");

  @Property(tries = 100, seed = "1")
  void everyRowComesOutReadableAndAsItWouldAlone(@ForAll long seed) {
    Random random = new Random(seed);
    List<List<Cell>> raw =
        Stream.generate(() -> Stream.generate(() -> cell(random)).limit(random.nextInt(6)).toList())
            .limit(20)
            .toList();

    List<Row> alone =
        raw.stream().map(cells -> TestRows.row(FEED, cells.toArray(Cell[]::new))).toList();
    assertThat(rows(FEED, normalize(FEED, chunk(raw)))).isEqualTo(alone);
  }

  private static Cell cell(Random random) {
    CellKind[] kinds = CellKind.values();
    CellKind kind = random.nextBoolean() ? CellKind.TEXT : kinds[random.nextInt(kinds.length)];
    return new Cell(
        LABELS.get(random.nextInt(LABELS.size())), kind, TEXTS.get(random.nextInt(TEXTS.size())));
  }
}
