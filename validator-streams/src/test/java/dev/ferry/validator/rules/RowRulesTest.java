package dev.ferry.validator.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.feeds.values.RowView;
import dev.ferry.feeds.values.Values;
import dev.ferry.report.Code;
import dev.ferry.report.Origin;
import dev.ferry.report.Step;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Limits;
import dev.ferry.wire.StagedChunker;
import dev.ferry.wire.StagedRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowRulesTest {
  private final List<String> found = new ArrayList<>();
  private final Violations violations =
      new Violations() {
        @Override
        public void add(Step stage, Code code, String field, String rule, Supplier<Detail> detail) {
          found.add(
              "%s %s %s <%s> %s"
                  .formatted(
                      stage,
                      code,
                      rule == null ? field : rule,
                      detail.get().value(),
                      detail.get().message()));
        }

        @Override
        public void warn(String rule, Supplier<Detail> detail) {
          found.add("warning " + rule + ": " + detail.get().message());
        }
      };
  private Table table;
  private RowRules rules;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: integer           | minimum: 1          | 1          | 0          | at least 1, received 0
          type: integer           | maximum: 100        | 100        | 250        | at most 100, received 250
          type: number            | minimum: 0          | -0.0       | -0.001     | at least 0, received -0.001
          type: year              | maximum: 2026       | 2026       | 2027       | at most 2026, received 2027
          type: decimal, scale: 2 | minimum: -1.5       | -1.50      | -1.51      | at least -1.50, received -1.51
          type: decimal, scale: 0 | maximum: 5          | -1e30      | 1e20       | at most 5, received 100000000000000000000
          type: date              | minimum: 1960-01-01 | 1960-01-01 | 1959-12-31 | at least 1960-01-01, received 1959-12-31
          type: time              | maximum: '17:00'    | 17:00      | 17:00:01   | at most 17:00:00, received 17:00:01
          type: string            | minLength: 2        | é😀        | 😀         | a length of at least 2, received "😀"
          type: string            | maxLength: 2        | é😀        | abc        | a length of at most 2, received "abc"
          type: string            | pattern: '[a-z]+'   | abc        | abc1       | a match for [a-z]+, received "abc1"
          type: string            | enum: [EUR, USD]    | USD        | usd        | one of [EUR, USD], received "usd"
          type: decimal, scale: 2 | enum: [1.5, 0]      | 1.50       | 15         | one of [1.5, 0], received 15.00
          type: boolean           | enum: [true]        | true       | false      | one of [true], received false
          """)
  void checksAConstraint(String type, String constraint, String good, String bad, String expected) {
    load("fields: [{name: a, %s, constraints: {%s}}]".formatted(type, constraint));

    assertThat(check(good)).isEmpty();
    assertThat(check((String) null)).isEmpty();
    assertThat(check(bad))
        .singleElement()
        .asString()
        .startsWith("validate " + constraint.split(":")[0] + " a <")
        .endsWith("> expected " + expected);
  }

  @Test
  void reportsEverythingThatFailsButNoSensitiveValue() {
    load(
        """
        fields: [{name: iban, sensitive: true, constraints: {minLength: 9, pattern: "X.*", enum: [DE11]}}]
        rules: [{name: numeric, check: int(iban) > 0}]
        transform: {add: [{name: id, type: uuid, value: iban}, {name: n, type: integer, value: int(iban)}]}
        """);

    assertThat(check("DE89")).hasSize(4).noneMatch(line -> line.contains("DE"));
    assertThat(stage("DE89").next()).isFalse();
    assertThat(found).hasSize(2).noneMatch(line -> line.contains("DE"));
    assertThat(table.outputFields()).allMatch(Field::sensitive);
  }

  @Test
  void aRuleHoldsOnlyIfItGivesTrue() {
    load(
        """
        fields: [{name: status}, {name: shipped on, type: date}, {name: n, type: integer}]
        rules:
          - {name: dated, check: "status != 'shipped' || shipped_on != null", message: needs a date}
          - {name: positive, check: n > 0}
          - {name: small, check: n == null || n < 10, severity: warning}
        """);

    assertThat(check("shipped", "2026-02-11", "1")).isEmpty();
    assertThat(check("shipped", null, "10"))
        .containsExactly(
            "validate rule dated <status = \"shipped\", shipped on = null> needs a date",
            "warning small: expected n == null || n < 10, received n = 10");
    assertThat(check("placed", null, null))
        .singleElement()
        .asString()
        .endsWith("cannot be evaluated with a null; to allow one, write n == null || …)");
  }

  @Test
  void leavesAloneWhatReadsASpoiledField() {
    load(
        """
        fields: [{name: a, type: integer, constraints: {minimum: 1}}, {name: b, type: integer}]
        rules: [{name: both, check: a > b}, {name: one, check: b < 0}]
        """);

    rules.check(row("0", "5"), new boolean[] {true, false}, violations);

    assertThat(found).containsExactly("validate rule one <b = 5> expected b < 0, received b = 5");
  }

  @Test
  void stagesTheRowUnchangedUnderItsKey() {
    load(
        "fields: [{name: a}, {name: id, type: integer}]\nprimaryKey: id\ntransform: {rename: {a: b}}");

    StagedRows staged = stage("x", "-9223372036854775808");

    assertThat(valuesOf(staged)).containsExactly("x", "-9223372036854775808");
    assertThat(staged.row()).isEqualTo(7);
    assertThat(staged.key()).asString(UTF_8).isEqualTo("-9223372036854775808");
  }

  @Test
  void aKeyOfSeveralFieldsIsAJsonArray() {
    load(
        """
        fields: [{name: a}, {name: b}, {name: c, type: integer}, {name: d, type: date}, {name: e, type: decimal, scale: 2}]
        primaryKey: [c, a, b, d, e]
        """);

    StagedRows staged = stage("é", "\"\\\n", "3", "2026-02-11", "1.5");

    assertThat(staged.next()).isTrue();
    assertThat(staged.key())
        .asString(UTF_8)
        .isEqualTo("[3,\"é\",\"\\\"\\\\\\n\",\"2026-02-11\",\"1.50\"]");
  }

  @Test
  void dropsAndComputesFields() {
    load(
        """
        fields: [{name: n, type: integer}, {name: price, type: decimal, scale: 2}, {name: note}, {name: w, type: number}]
        transform:
          drop: note
          add: [{name: each, type: decimal, scale: 2, value: price / n}]
        """);

    assertThat(valuesOf(stage("4", "1.00", "x", "0.5")))
        .containsExactly("4", "1.00", "0.5", "0.25");
    assertThat(valuesOf(stage("4", null, null, null))).containsExactly("4", "", "", "");
    assertThat(stage("3", "1.00", "x", null).next()).isFalse();
    assertThat(found)
        .singleElement()
        .asString()
        .startsWith("transform type each <n = 3, price = 1.00> expected");
    assertThat(stage("0", "1.00", "x", null).next()).isFalse();
    assertThat(found).singleElement().asString().contains("cannot be computed", "zero");
  }

  @Test
  void refusesARowThatGrowsTooLarge() {
    load("fields: [{name: a}]\ntransform: {add: [{name: b, value: a + a + a + a}]}");

    assertThat(stage("x".repeat(Limits.CELL_BYTES)).next()).isFalse();
    assertThat(found).singleElement().asString().startsWith("transform capacity");
  }

  private void load(String definition) {
    Feed feed = FeedLoader.parse("name: f\n" + definition, "feed.yaml");
    table = feed.table("");
    rules = new RowRules(feed, table);
  }

  private RowView row(String... texts) {
    ByteWriter avro = new ByteWriter(16);
    avro.writeByte(1);
    for (int i = 0; i < texts.length; i++) {
      Field field = table.fields().get(i);
      Values.write(field, texts[i] == null ? null : Values.parse(field, texts[i]), avro);
    }
    RowView row = new RowView(table.fields());
    row.wrap(avro.array(), 1);
    return row;
  }

  private List<String> check(String... texts) {
    found.clear();
    rules.check(row(texts), new boolean[texts.length], violations);
    return found;
  }

  private StagedRows stage(String... texts) {
    found.clear();
    StagedChunker out = new StagedChunker(new ByteWriter(16), null);
    rules.stage(row(texts), 7, out, violations);
    Envelope envelope = new Envelope(new Attempt("f", "r", "1"), null, Origin.FILE, Instant.EPOCH);
    return new StagedRows(out.toChunk(envelope, 1, "", "part").rows());
  }

  private List<String> valuesOf(StagedRows staged) {
    assertThat(staged.next()).isTrue();
    RowView row = new RowView(table.outputFields());
    row.wrap(staged.bytes(), staged.offset());
    assertThat(row.end()).isEqualTo(staged.offset() + staged.length());
    return IntStream.range(0, row.fields().size()).mapToObj(row::text).toList();
  }
}
