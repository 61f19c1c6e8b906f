package dev.ferry.intake.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.ReadOptions;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.loading.FeedLoader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StarterFeedTest implements Dialogue {
  @TempDir Path folder;

  private final List<String> warnings = new ArrayList<>();
  private OptionalInt answer = OptionalInt.empty();
  private int questions;

  @Override
  public OptionalInt ask(String question, List<String> answers) {
    questions++;
    return answer;
  }

  @Override
  public void warn(String warning) {
    warnings.add(warning);
  }

  private String draft(String name, String content) throws IOException {
    Path file = Files.writeString(folder.resolve(name), content);
    String text = StarterFeed.draft(file, null, ReadOptions.DEFAULTS, this);
    FeedLoader.parse(text, name);
    return text;
  }

  private Feed feed(String name, String content) throws IOException {
    return FeedLoader.parse(draft(name, content), name);
  }

  private List<String> names(String content) throws IOException {
    return feed("a", content).tables().getFirst().fields().stream().map(Field::name).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1~-20~                       | type: integer}
          1~00417                      | type: string}
          +4930123~+4940123            | type: string}
          12345678901234567890123      | type: string}
          1.5~2.25                     | type: decimal, precision: 18, scale: 2}
          5.1~3.0                      | type: number}
          1.5e3~2                      | type: number}
          1.234,50~7,00                | scale: 2, decimalChar: ",", groupChar: "."}
          1,234,567~12                 | type: integer, groupChar: ","}
          1~NA~-                       | type: integer, missingValues: ["", "-", NA]}
          NA~EU                        | type: string}
          yes~No                       | type: boolean}
          F~F                          | type: string}
          2026-02-11~11 Feb 2026       | type: date}
          2026-02-11~2026-02-11 09:30  | type: datetime}
          09:30~17:00:05               | type: time}
          03/04/2026~25/04/2026        | type: date, format: "%d/%m/%Y"}
          3/4/2026 9:05~4/25/2026 9:05 | type: datetime, format: "%m/%d/%Y %H:%M"}
          1.2.10~3.4.11                | type: string}
          """)
  void typesAColumnByAllOfItsValues(String values, String expected) throws IOException {
    assertThat(draft("a.csv", "key;x\nk;" + values.replace("~", "\nk;"))).contains(expected);
    assertThat(questions).isZero();
  }

  @Test
  void readsToTheEndOfALongSample() throws IOException {
    assertThat(draft("a.csv", "x\n" + "1\n".repeat(200_000) + "one\n")).contains("x, type: string");
  }

  @Test
  void leavesWhatIsAmbiguousAsTextAndSaysSo() throws IOException {
    assertThat(draft("a.csv", "day;qty\n03/04/2026;1.000\n"))
        .contains("day, type: string}  # left as text", "qty, type: string}  # left as text");
    assertThat(warnings).hasSize(2);
  }

  @Test
  void asksOnceForAConvention() throws IOException {
    answer = OptionalInt.of(1);
    assertThat(draft("a.csv", "a,b\n03/04/2026,05/06/2026\n"))
        .contains("a, type: date, format: \"%m/%d/%Y\"", "b, type: date, format: \"%m/%d/%Y\"");
    assertThat(questions).isOne();
  }

  @Test
  void settlesOneColumnByAnother() throws IOException {
    assertThat(draft("a.csv", "qty;price\n1.000;12,5\n"))
        .contains("qty, type: integer, decimalChar: \",\", groupChar: \".\"")
        .contains("price, type: decimal, precision: 18, scale: 2, decimalChar: \",\"");
  }

  @Test
  void takesNoListForAFractionWhereOtherColumnsWriteTheirsAnotherWay() throws IOException {
    assertThat(draft("a.csv", "lat,lon,units\n1.5,2.5,2\n3.5,4.5,\"2,4\"\n"))
        .contains("lat, type: number}", "units, type: string}  # left as text");
    assertThat(draft("a.csv", "lat;lon;section\n1,5;2,5;1.1\n3,5;4,5;1.10\n"))
        .contains("lat, type: number, decimalChar", "section, type: string}  # left as text");
    assertThat(warnings).hasSize(2);
  }

  @Test
  void findsTheHeader() throws IOException {
    assertThat(names("Prices\nAs of,today\n\na,b,c\n1,2,3\n")).containsExactly("a", "b", "c");
    assertThat(names(",a,b\n0,x,y\n1,z,w\n")).containsExactly("a", "b");
    assertThat(names("land,2025,2026\nDE,1,2\n")).containsExactly("land", "2025", "2026");
    assertThat(names("a,b\n1,x\n2,y,z\n3,y,z\n")).containsExactly("a", "b");
    assertThat(names("x,1.5\ny,22\n")).containsExactly("column_1", "column_2");
    assertThat(names("price\n1,5\n2,5\n")).containsExactly("price");
  }

  @Test
  void keepsAnyLabelIntact() throws IOException {
    assertThat(names("\"a\"\"\\: #\",null,\"two\nlines\",a.b,a/b\nv,w,x,y,z\n"))
        .containsExactly("a\"\\: #", "null", "two\nlines", "a.b", "a/b_2");
  }

  @Test
  void findsWrappedRecordsAndFlattensThem() throws IOException {
    String json = "{'meta':[{}],'data':[{'at':{'zip':'0123','n':1},'id':1},{'id':2,'tags':[]}]}";
    assertThat(draft("orders-2026-02-11.json", json.replace('\'', '"')))
        .contains("name: orders\n", "read: {records: \"/data\"}", "# /tags is left out")
        .contains("{name: at_n, type: integer, path: \"/at/n\"}");
  }

  @Test
  void turnsAPackageIntoTables() throws IOException {
    String json =
        """
        {'name': 'shop', 'resources': [
          {'name': 'orders', 'path': 'data/orders.csv', 'encoding': 'latin-1', 'schema': {
            'fields': [{'name': 'id', 'type': 'integer', 'constraints': {'minimum': 1}},
                       {'name': 'at', 'type': 'geopoint'}],
            'primaryKey': 'id'}},
          {'name': 'order.lines', 'path': ['a.csv', 'b.csv'], 'schema': {
            'fields': [{'name': 'order', 'type': 'integer'}],
            'foreignKeys': [
              {'fields': 'order', 'reference': {'resource': 'orders', 'fields': 'id'}}]}}]}
        """;
    Feed feed = feed("datapackage.json", json.replace('\'', '"'));
    assertThat(feed.table("orders").primaryKey()).containsExactly("id");
    assertThat(feed.table("orders").read().encoding()).isEqualTo(StandardCharsets.ISO_8859_1);
    assertThat(feed.tableFor("data/orders.csv")).contains(feed.table("orders"));
    assertThat(feed.tableFor("b.csv")).contains(feed.table("order-lines"));
    assertThat(feed.table("order-lines").foreignKeys())
        .containsExactly(new Table.ForeignKey(List.of("order"), "orders", List.of("id")));
    assertThat(warnings).containsExactly("at: not checked: the type geopoint");
  }

  @Test
  void namesTheOptionForAnotherEncoding() throws IOException {
    Path file = Files.write(folder.resolve("a.csv"), new byte[] {'a', '\n', (byte) 0xE9, '\n'});
    assertThatThrownBy(() -> StarterFeed.draft(file, null, ReadOptions.DEFAULTS, this))
        .isInstanceOf(FeedException.class)
        .hasMessageContainingAll("row 2", "--encoding");
  }
}
