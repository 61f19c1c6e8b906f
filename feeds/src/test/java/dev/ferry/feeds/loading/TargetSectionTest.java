package dev.ferry.feeds.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.Target;
import dev.ferry.feeds.Target.TableName;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetSectionTest {
  private static final String ONE_TABLE = "fields: [{name: id, type: string}]";

  @Test
  void aTableIsNamedAfterItsFeedUnlessTheTargetSaysOtherwise() {
    assertThat(target(ONE_TABLE, "url: '${env:DB}'").tables())
        .containsEntry("", new TableName(null, "orders"));
    assertThat(target(ONE_TABLE, "url: '${env:DB}', table: Sales.Order Lines").tables())
        .containsEntry("", new TableName("Sales", "Order Lines"));
  }

  @Test
  void severalTablesShareASchema() {
    String tables =
        "tables: [{name: a, files: a.csv, %s}, {name: b, files: b.csv, %s}]"
            .formatted(ONE_TABLE, ONE_TABLE);

    assertThat(target(tables, "url: 'postgresql://db/x', schema: s, tables: {b: lines}").tables())
        .isEqualTo(Map.of("a", new TableName("s", "a"), "b", new TableName("s", "lines")));
    assertThatThrownBy(() -> target(tables, "url: 'postgresql://db/x', tables: {b: a}"))
        .hasMessageContaining("two tables of the feed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          url: 'jdbc:postgresql://db/x?password=hunter2' | a password or token typed into a feed
          url: 'postgresql://me:hunter2@db/x'            | a password or token typed into a feed
          url: 'postgresql://db/x', password: hunter2    | a password or token typed into a feed
          url: 'jdbc:mysql://db/x'                       | expected jdbc:postgresql
          url: '${env:DB}', table: _ferry_positions      | cannot name a schema or table
          url: '${env:DB}', tables: {a: b}               | is for a feed of several tables
          """)
  void refusesWrongSettings(String postgres, String cause) {
    assertThatThrownBy(() -> target(ONE_TABLE, postgres))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void refusesNamesThatPostgresWouldCutOrKeepsForItself() {
    String tooLong = "é".repeat(32);

    assertThatThrownBy(() -> target(ONE_TABLE, "url: '${env:DB}', table: " + tooLong))
        .hasMessageContaining("1 to 63 bytes");
    assertThatThrownBy(() -> target(ONE_TABLE.replace("id", tooLong), "url: '${env:DB}'"))
        .hasMessageContaining("at most 63 bytes");
    assertThatThrownBy(() -> target(ONE_TABLE.replace("id", "xmin"), "url: '${env:DB}'"))
        .hasMessageContaining("reserved");
  }

  private static Target target(String tables, String postgres) {
    String feed =
        "name: orders\n%s\ntargets: [{name: db, postgres: {%s}}]".formatted(tables, postgres);
    return FeedLoader.parse(feed, "feed.yaml").targets().getFirst();
  }
}
