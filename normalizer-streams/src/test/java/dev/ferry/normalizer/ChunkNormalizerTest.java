package dev.ferry.normalizer;

import static dev.ferry.normalizer.TestRows.START;
import static dev.ferry.normalizer.TestRows.chunk;
import static dev.ferry.normalizer.TestRows.events;
import static dev.ferry.normalizer.TestRows.feed;
import static dev.ferry.normalizer.TestRows.nested;
import static dev.ferry.normalizer.TestRows.normalize;
import static dev.ferry.normalizer.TestRows.row;
import static dev.ferry.normalizer.TestRows.rows;
import static dev.ferry.normalizer.TestRows.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ferry.feeds.Feed;
import dev.ferry.normalizer.TestRows.Cell;
import dev.ferry.normalizer.TestRows.Row;
import dev.ferry.report.Code;
import dev.ferry.report.Step;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Limits;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RowFault;
import dev.ferry.wire.TypedChunk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChunkNormalizerTest {
  private static final Feed ITEMS =
      feed(
          """
          fields:
            - {name: item_title, type: string, constraints: {required: true}}
            - {name: quantity, type: integer, aliases: [Qty]}
            - {name: price, type: decimal, precision: 6, scale: 2, constraints: {required: true}}
          """);
  private static final Cell TITLE = text("item_title", "bolt");
  private static final Cell PRICE = text("price", "1.5");

  @Test
  void matchesLabelsTrimsAndLeavesAbsentCellsNull() {
    Row row = row(ITEMS, text("PRICE", "\u00a02\t"), text("Item Title", "\ufeff é b\u3000"));
    assertThat(row.values()).containsExactly("é b", "null", "2.00");
    assertThat(row.faults()).isEmpty();
  }

  @Test
  void withoutTrimOnlyStringsKeepTheirSpaces() {
    Feed feed =
        feed("read: {trim: false}\nfields: [{name: a, type: string}, {name: b, type: integer}]");
    assertThat(row(feed, text("a", " x "), text("b", " 1 ")).values()).containsExactly(" x ", "1");
  }

  @Test
  void reportsABlankRequiredValueAndStillChecksTheOthers() {
    assertThat(row(ITEMS, text("item_title", "  "), text("Qty", "x")).faults())
        .containsExactly(
            new RowFault(
                Step.VALIDATE,
                Code.REQUIRED,
                0,
                null,
                "  ",
                "expected a value, received an empty string after trimming"),
            new RowFault(
                Step.NORMALIZE, Code.TYPE, 1, null, "x", "expected an integer, received \"x\""),
            new RowFault(
                Step.VALIDATE, Code.REQUIRED, 2, null, null, "expected a value, received none"));
  }

  @Test
  void appliesMapThenMissingValuesThenDefault() {
    Feed feed =
        feed(
            """
            missingValues: ["", NA]
            fields:
              - {name: state, type: string, map: {expédié: shipped, "?": NA}, default: placed}
              - {name: day, type: date, format: "%d/%m/%Y", map: {never: "9999-12-31"}}
            """);
    assertThat(row(feed, text("state", " expe\u0301die\u0301"), text("day", "never")).values())
        .containsExactly("shipped", "9999-12-31");
    assertThat(row(feed, text("state", "?"), text("day", "NA")).values())
        .containsExactly("placed", "null");
    assertThat(row(feed).values()).containsExactly("placed", "null");
  }

  @Test
  void twoCellsForOneFieldAreADuplicateLabel() {
    assertThat(row(ITEMS, TITLE, PRICE, text("Qty", "1"), text("quantity", "2")).faults())
        .extracting(RowFault::code, RowFault::field)
        .containsExactly(tuple(Code.DUPLICATE_LABEL, 1));
  }

  @Test
  void unknownKeysOfEventsAreListedOrRefused() {
    RawChunk chunk = chunk(List.of(List.of(text("a", "1"), text("colour", "red"))));
    String fields = "fields: [{name: a, type: string}]\n";

    assertThat(normalize(feed(fields), chunk).getFirst().ignoredColumns())
        .containsExactly("colour");
    Feed strict = feed(fields + "read: {unknownColumns: reject}");
    assertThat(rows(strict, normalize(strict, chunk)).getFirst().faults())
        .extracting(RowFault::code, RowFault::label)
        .containsExactly(tuple(Code.UNKNOWN_COLUMN, "colour"));
  }

  @Test
  void cellsThatAreFaultsGetNoRequiredOnTop() {
    Cell extra = new Cell("item_title", CellKind.EXTRA, "more");
    Row row =
        row(
            ITEMS,
            new Cell("item_title", CellKind.ERROR, "the cell holds #REF!"),
            text("quantity", "7"),
            new Cell("price", CellKind.MISSING, ""),
            extra,
            extra);
    assertThat(row.faults())
        .extracting(RowFault::code, RowFault::field)
        .containsExactlyInAnyOrder(
            tuple(Code.TYPE, 0),
            tuple(Code.MISSING_CELL, 2),
            tuple(Code.EXTRA_CELL, RowFault.NO_FIELD));
    assertThat(row.values().get(1)).isEqualTo("7");

    assertThat(row(ITEMS, new Cell("x", CellKind.MALFORMED, "no record")).faults())
        .extracting(RowFault::code, RowFault::field, RowFault::message)
        .containsExactly(tuple(Code.MALFORMED, RowFault.EVERY_FIELD, "no record"));
  }

  @Test
  void sensitiveValuesAppearNowhereEvenIfTheyHaveShifted() {
    Feed feed =
        feed("fields: [{name: n, type: integer}, {name: pin, type: integer, sensitive: true}]");
    List<Row> shifted =
        List.of(
            row(feed, text("n", "secret"), new Cell("pin", CellKind.MISSING, "")),
            row(feed, text("n", "secret"), new Cell("n", CellKind.EXTRA, "secret")));
    assertThat(shifted)
        .allSatisfy(row -> {
          assertThat(row.faults())
              .extracting(RowFault::field)
              .containsExactly(RowFault.EVERY_FIELD);
          assertThat(row.toString()).doesNotContain("secret");
        });
    Row wrong = row(feed, nested("n", "{\"pin\":\"secret\"}"), text("pin", "secret"));
    assertThat(wrong.faults()).hasSize(2).asString().doesNotContain("secret");
  }

  @Test
  void pathsLookIntoNestedCells() {
    Feed feed =
        feed(
            """
            fields:
              - {name: id, type: string, path: /customer/id}
              - {name: first, type: decimal, precision: 20, scale: 2, path: /customer/a~1b/1}
              - {name: order, type: integer, path: /id}
            """);
    Cell customer =
        nested("customer", "{\"x\":{\"id\":0},\"a/b\":[1,900719925474099.33],\"id\":\" c \"}");
    assertThat(row(feed, customer, text("id", "7")).values())
        .containsExactly("c", "900719925474099.33", "7");
    assertThat(row(feed, text("id", "7")).values()).containsExactly("null", "null", "7");
    assertThat(row(feed, text("/customer/id", "from a header")).values().getFirst())
        .isEqualTo("from a header");
    assertThat(row(feed, nested("customer", "{\"id\":{},\"a/b\":5}")).faults())
        .extracting(RowFault::code, RowFault::field)
        .containsExactly(tuple(Code.TYPE, 0), tuple(Code.TYPE, 1));
  }

  @Test
  void describesOnlyTheFaultsThatAReportCouldShow() {
    RawChunk chunk = chunk(Collections.nCopies(150, List.of(TITLE, text("price", "x"))));
    List<TypedChunk> everything = new ArrayList<>();
    ChunkNormalizer.describingEveryFault().normalize(ITEMS, chunk, everything::add);

    List<Boolean> described =
        rows(ITEMS, normalize(ITEMS, chunk)).stream()
            .map(row -> row.faults().getFirst().message() != null)
            .toList();
    assertThat(described.subList(0, 100)).containsOnly(true);
    assertThat(described.subList(100, 150)).containsOnly(false);
    assertThat(rows(ITEMS, everything)).allMatch(row -> row.faults().getFirst().message() != null);
  }

  @Test
  void splitsAChunkThatGrows() {
    Feed feed = feed("fields: [{name: a, type: string, default: " + "x".repeat(1000) + "}]");
    List<TypedChunk> typed = normalize(feed, chunk(Collections.nCopies(5000, List.of())));

    assertThat(typed).hasSizeGreaterThan(4).allMatch(c -> c.rows().length() < Limits.ROW_BYTES);
    assertThat(typed.stream().mapToInt(c -> c.rows().count()).sum()).isEqualTo(5000);
    assertThat(rows(feed, typed)).hasSize(5000);
  }

  @Test
  void hashDependsOnContentAlone() {
    long hash = row(ITEMS, TITLE, PRICE, nested("n", "{\"a\":1,\"b\":[1,2]}")).hash();
    Feed other = feed("fields: [{name: price, type: string}]");

    assertThat(row(other, nested("n", "{\"b\":[1,2],\"a\":1}"), PRICE, TITLE).hash())
        .isEqualTo(hash);
    assertThat(
            List.of(
                0L,
                hash,
                row(ITEMS).hash(),
                row(ITEMS, TITLE, PRICE, nested("n", "{\"a\":1,\"b\":[2,1]}")).hash(),
                row(ITEMS, TITLE, PRICE).hash(),
                row(ITEMS, TITLE, text("price", "1.50")).hash(),
                row(ITEMS, text("item_title", "1.5"), text("price", "bolt")).hash()))
        .doesNotHaveDuplicates();
  }

  @Test
  void findsTheTableByThePartOrPassesTheRowsOnAsMalformed() {
    Feed feed =
        feed(
            """
            tables:
              - {name: orders, files: "orders*", fields: [{name: a, type: string}]}
              - {name: lines, files: "lines*", fields: [{name: a, type: integer}]}
            """);
    List<List<Cell>> cells = List.of(List.of(text("a", "1")));

    assertThat(normalize(feed, chunk(events("1", START), "", "lines-1", cells)).getFirst().table())
        .isEqualTo("lines");
    List<TypedChunk> lost = normalize(feed, chunk(events("1", START), "line", "lines-1", cells));
    assertThat(rows(feed, lost).getFirst().faults())
        .singleElement()
        .satisfies(fault -> assertThat(fault.message()).endsWith("one of orders, lines"));
  }
}
