package dev.ferry.feeds.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.ferry.feeds.Capacity;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.report.Mode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeedLoaderTest {
  static final String ORDERS =
      """
      name: orders
      owner: purchasing
      mode: upsert
      fields:
        - {name: order_id, type: string, constraints: {pattern: "ORD-[0-9]{9}"}}
        - {name: quantity, type: integer, aliases: [Qty], constraints: {minimum: 1, maximum: 100}}
        - {name: unit_price, type: decimal, precision: 12, scale: 2}
        - {name: status, map: {dispatched: shipped}, constraints: {enum: [placed, shipped]}}
        - {name: order_date, type: date, format: "%d/%m/%Y"}
        - {name: shipped_on, type: date, optionalColumn: true}
        - {name: iban, type: string, sensitive: true}
      primaryKey: order_id
      versionField: order_date
      rules:
        - {name: shipped-has-date, check: "status != 'shipped' || shipped_on != null"}
      transform:
        rename: {unit_price: price}
        add: [{name: total, type: decimal, scale: 2, value: quantity * unit_price}]
      read: {delimiter: tab, decimalChar: ",", dateFormat: "%d.%m.%Y", encoding: latin1}
      manifest: {deadline: 90m, trailer: {match: TOTAL, countColumn: 2, totals: {unit_price: 3}}}
      capacity: {maxRows: 1_000, maxShrink: 10%, maxBytes: 2GiB}
      schedule: {cron: "0 6 * * *", zone: Europe/Berlin, within: 30m}
      """;

  private static Feed parse(String definition) {
    return FeedLoader.parse(definition, "feed.yaml");
  }

  @Test
  void readsEverySection() {
    Feed feed = parse(ORDERS);
    Table table = feed.table("");

    assertThat(feed.mode()).isEqualTo(Mode.UPSERT);
    assertThat(feed.manifest().deadline()).isEqualTo(Duration.ofMinutes(90));
    assertThat(feed.capacity()).isEqualTo(new Capacity(null, 0.1, 1000, 2L << 30, 10_000));
    assertThat(feed.schedule().nextAfter(Instant.parse("2026-02-11T05:00:00Z")))
        .contains(Instant.parse("2026-02-12T05:00:00Z"));
    assertThat(table.read().delimiter()).isEqualTo('\t');
    assertThat(table.outputFields())
        .extracting(
            Field::name,
            Field::required,
            field -> field.spelling().format(),
            field -> field.spelling().decimalChar())
        .containsExactly(
            tuple("order_id", true, null, null),
            tuple("quantity", false, null, ','),
            tuple("price", false, null, ','),
            tuple("status", false, null, null),
            tuple("order_date", false, "%d/%m/%Y", null),
            tuple("shipped_on", false, "%d.%m.%Y", null),
            tuple("iban", false, null, null),
            tuple("total", false, null, null));
  }

  @Test
  void loadsTheWholeFeedsOfTheManual() throws IOException {
    assertThat(Files.readString(Path.of("../docs/feeds.md")).split("```(yaml\\R)?"))
        .filteredOn(block -> block.startsWith("name:"))
        .extracting(block -> parse(block).name())
        .containsExactly("orders", "shop");
  }

  @Test
  void keepsScalarsAsTheyWereTyped() {
    Field field =
        parse(
                "{name: f, fields: [{name: no, constraints: {enum: [no, 010, 1.10, 2026-02-11, null]}}]}")
            .table("")
            .fields()
            .getFirst();

    assertThat(field.name()).isEqualTo("no");
    assertThat(field.constraints().allowed())
        .containsExactly("no", "010", "1.10", "2026-02-11", "null");
  }

  @Test
  void versionIgnoresLayoutAndCommentsButNotTheOrderOfFields() {
    String version = parse("name: f\nfields: [{name: a/b}, {name: c}]").version();
    String json =
        "\uFEFF{\r\n\t\"fields\":\t[{\"name\":\"a\\/b\"},\r\n\t\t{\"name\": \"c\"}],\r\n\t\"name\": \"f\"\r\n}";

    assertThat(version).matches("[0-9a-f]{16}");
    assertThat(parse("# c\nfields:\n  - name: 'a/b'\n  - name: c\nname: f").version())
        .isEqualTo(version);
    assertThat(parse(json).version()).isEqualTo(version);
    assertThat(parse("name: f\nfields: [{name: c}, {name: a/b}]").version()).isNotEqualTo(version);
  }

  @Test
  void sharesSettingsThroughAnchors() {
    Feed feed =
        parse(
            "name: f\nfields:\n- &money {name: net, type: decimal, scale: 2}\n- {<<: *money, name: gross}");

    assertThat(feed.table("").fields())
        .extracting(Field::name, Field::scale)
        .containsExactly(tuple("net", 2), tuple("gross", 2));
  }

  @Test
  void findsThePartsAndSettingsOfEachTable() {
    Feed feed =
        parse(
            """
            name: shop
            read: {delimiter: ";", encoding: latin1}
            missingValues: [NULL]
            tables:
              - {name: orders, fields: [{name: id}], primaryKey: id}
              - name: lines
                files: "{line,item}s_*.csv"
                read: {delimiter: "|"}
                fields: [{name: order}]
                foreignKeys: [{fields: order, reference: {resource: orders, fields: id}}]
            """);
    Table lines = feed.table("lines");

    assertThat(feed.tableFor("2026/ITEMS_1.CSV")).contains(lines);
    assertThat(feed.tableFor("data/orders.csv.gz")).contains(feed.table("orders"));
    assertThat(feed.tableFor("returns.csv")).isEmpty();
    assertThat(lines.read().delimiter()).isEqualTo('|');
    assertThat(lines.read().encoding()).isEqualTo(StandardCharsets.ISO_8859_1);
    assertThat(lines.fields().getFirst().spelling().missingValues()).containsExactly("NULL");
    assertThat(lines.foreignKeys())
        .containsExactly(new Table.ForeignKey(List.of("order"), "orders", List.of("id")));
  }

  @Test
  void aKeyWithNoValueInheritsAsAnAbsentOneDoes() {
    Feed feed =
        parse(
            """
            name: f
            read: {zone: Europe/Berlin}
            missingValues: [n/a]
            tables:
              - name: t
                missingValues:
                fields: [{name: at, type: datetime, zone: null}]
            """);
    Field at = feed.table("t").fields().getFirst();

    assertThat(at.spelling().zone()).isEqualTo(ZoneId.of("Europe/Berlin"));
    assertThat(at.spelling().missingValues()).containsExactly("n/a");
  }

  @Test
  void namesAFileThatCannotBeRead(@TempDir Path folder) throws IOException {
    Path latin1 = Files.write(folder.resolve("feed.yaml"), new byte[] {'a', (byte) 0xE9, 'b'});

    assertThatThrownBy(() -> FeedLoader.load(latin1)).hasMessageContaining("saved as UTF-8");
    assertThatThrownBy(() -> FeedLoader.load(folder)).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> FeedLoader.load(folder.resolve("x")))
        .hasMessageEndingWith("x: no such feed file");
  }
}
