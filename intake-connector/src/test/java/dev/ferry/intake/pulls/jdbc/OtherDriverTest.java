package dev.ferry.intake.pulls.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.intake.pulls.Pulled;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A driver other than PostgreSQL's, whose values come through JDBC's own types. */
class OtherDriverTest {
  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private Connection keepsItAlive;

  @BeforeEach
  void create() throws SQLException {
    keepsItAlive = DriverManager.getConnection(url);
    try (Statement statement = keepsItAlive.createStatement()) {
      statement.execute("create table orders (id bigint, changed timestamp with time zone)");
      statement.execute(
          "insert into orders values (1, '2026-02-11 05:00:00Z'), (2, '2026-02-11 07:00:00+01:00')");
    }
  }

  @AfterEach
  void drop() throws SQLException {
    keepsItAlive.close();
  }

  private String feed(String field, String jdbc) {
    return "{name: orders, fields: [{name: v, %s}], source: {jdbc: {url: '%s', %s}}}"
        .formatted(field, url, jdbc);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          9223372036854775807                                  | 9223372036854775807
          12345678901234567890.000000001                       | 12345678901234567890.000000001
          cast(0.1 as real)                                    | 0.1
          false                                                | false
          cast(null as boolean)                                | ~~
          date '1500-03-01'                                    | 1500-03-01
          timestamp '2026-03-29 02:30:00.000001'               | 2026-03-29T02:30:00.000001
          timestamp with time zone '2026-02-11 06:00:01+05:30' | 2026-02-11T06:00:01+05:30
          'größe'                                              | größe
          """)
  void copiesValuesExactly(String expression, String cell) {
    String query = "query: \"select " + expression + " as v\"";
    assertThat(Pulled.of(feed("type: string", query)).wholeRows()).containsExactly(cell);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          query: select id from orders                            | gives no such column [missing-column]
          query: "select id v, id v from orders"                  | gives this column twice [duplicate-label]
          query: select id v from orders, countQuery: select 3    | declared 3 rows and gave 2 [row-count]
          query: select 1 v, countQuery: select id from orders    | expected one row with one whole number [source]
          query: select id v from nowhere                         | not its data: `query` failed
          """)
  void tellsTheSourcesFaultFromTheDatas(String jdbc, String fault) {
    assertThat(Pulled.of(feed("type: integer", jdbc)).fault()).contains(fault);
  }

  @Test
  void withholdsAMessageThatMayQuoteASensitiveValue() {
    String query = "query: \"select cast('DE89' as int) v\"";
    assertThat(Pulled.of(feed("type: integer", query)).fault()).contains("DE89");
    assertThat(Pulled.of(feed("type: integer, sensitive: true", query)).fault())
        .doesNotContain("DE89");
  }

  @Test
  void saysWhereOtherDriversGo() {
    String feed = feed("type: string", "query: select 1").replace(url, "${env:DB}");
    assertThat(Pulled.of(feed, null, null, Map.of("DB", "jdbc:none:x;password=s3cret")).fault())
        .contains("FERRY_CLASSPATH")
        .doesNotContain("s3cret");
  }

  @Test
  void bindsTheCursorInBothQueries() {
    String feed =
        """
        name: orders
        mode: upsert
        primaryKey: [id]
        fields: [{name: id, type: integer}, {name: changed, type: datetime}]
        source:
          jdbc:
            url: %s
            query: select * from orders where changed > :since order by id
            countQuery: select count(*) from orders where changed > :since
          cursor: {field: changed, param: since, overlap: 0s}
        """
            .formatted(url);
    Pulled first = Pulled.of(feed);
    assertThat(first.rows()).hasSize(2);
    assertThat(first.nextCursor()).isEqualTo("2026-02-11T06:00:00Z");
    assertThat(Pulled.of(feed, first.nextCursor(), null, Map.of()).wholeRows())
        .containsExactly("2 2026-02-11T07:00+01:00");
  }
}
