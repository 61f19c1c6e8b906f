package dev.ferry.feeds.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.HttpSource;
import dev.ferry.feeds.Paging;
import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.PullSource;
import dev.ferry.feeds.SqlQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PullSectionTest {
  private static final String FEED =
      """
      name: orders
      mode: upsert
      primaryKey: [id]
      fields:
        - {name: id, type: integer}
        - {name: changed, type: datetime}
        - {name: day, type: date}
        - {name: born, type: date, sensitive: true}
        - {name: note, type: string}
      source:
      """;

  private static PullSource source(String yaml) {
    return (PullSource) FeedLoader.parse(FEED + "  " + yaml, "orders.yaml").source();
  }

  private static Paging paging(String settings) {
    return ((HttpSource) source("{http: {url: 'https://api.example/o', " + settings + "}}"))
        .paging();
  }

  private static PullCursor cursor(String settings) {
    return source("{http: {url: 'https://api.example/o'}, cursor: {" + settings + "}}").cursor();
  }

  @Test
  void readsEachKindOfPaging() {
    assertThat(paging("records: /data")).isEqualTo(new Paging.LinkHeader());
    assertThat(paging("next: link")).isEqualTo(new Paging.LinkHeader());
    assertThat(paging("next: /next")).isEqualTo(new Paging.NextLink("/next"));
    assertThat(paging("page: p")).isEqualTo(new Paging.PageNumber("p", 1));
    assertThat(paging("page: {param: p, first: 0}")).isEqualTo(new Paging.PageNumber("p", 0));
    assertThat(paging("offset: skip")).isEqualTo(new Paging.Offset("skip", 0));
    assertThat(paging("token: {from: X-Next, param: after}"))
        .isEqualTo(new Paging.Token("X-Next", "after"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http: {url: 'https://me:hunter2@api.example/o'}",
        "http: {url: 'https://hunter2@api.example/o'}",
        "http: {url: 'https://api.example/o?api_key=hunter2'}",
        "http: {url: 'https://api.example/o?limit=5&key=hunter2'}",
        "http: {url: 'https://api.example/o?private_token=hunter2'}",
        "http: {url: 'https://api.example/o', headers: {Authorization: Bearer hunter2}}",
        "http: {url: 'https://api.example/o', headers: {x-api-key: hunter2}}",
        "http: {url: 'https://api.example/o', headers: {Cookie: s=hunter2}}",
        "jdbc: {url: 'jdbc:postgresql://db/o?password=hunter2', query: select 1}",
        "jdbc: {url: 'jdbc:oracle:thin:me/hunter2@db:1521/o', query: select 1}",
        "jdbc: {url: 'jdbc:postgresql://db/o', password: hunter2, query: select 1}"
      })
  void refusesASecretThatIsTypedIn(String source) {
    assertThatThrownBy(() -> source(source))
        .hasMessageContaining("line 11")
        .hasMessageContaining("${env:NAME}")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void takesSecretsFromTheEnvironment() {
    String url = "https://${env:U}:${env:P}@api.example/o?sort_key=id&key=${env:K}";
    HttpSource http =
        (HttpSource)
            source("http: {url: '" + url + "', headers: {Authorization: 'Bearer ${env:T}'}}");
    assertThat(http.url()).isEqualTo(url);
    assertThat(http.headers()).containsEntry("Authorization", "Bearer ${env:T}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {http: {url: api.example/o}}                                    | starts with https://
          {http: {url: "https://a.example", next: /n, page: p}}           | has next and page
          {http: {url: "https://a.example", next: next}}                  | such as /meta/next
          {http: {url: "https://a.example"}, cursor: {field: born}}       | a sensitive field cannot be the cursor
          {http: {url: "https://a.example"}, cursor: {field: note}}       | datetime, date or integer
          {http: {url: "https://a.example"}, cursor: {field: id, start: x}} | a cursor such as 1200
          {jdbc: {url: "jdbc:x", query: select 1}, cursor: {field: id}}   | where id >= :id
          {jdbc: {url: "jdbc:x", query: "select ${env:A}"}}               | nothing is pasted into SQL
          """)
  void namesTheMistake(String source, String message) {
    assertThatThrownBy(() -> source(source)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          field: changed              | 2026-02-11T06:00:00.5Z | 2026-02-11T05:55:00Z
          field: changed, overlap: 0s | 2026-02-11T06:00:00Z   | 2026-02-11T05:59:59Z
          field: changed, overlap: 1h | 2026-02-11             | 2026-02-10T23:00:00Z
          field: day                  | 2026-02-11             | 2026-02-10
          field: day, overlap: 25h    | 2026-02-11             | 2026-02-09
          field: id                   | 7                      | 6
          field: id, overlap: 100     | -9223372036854775800   | -9223372036854775808
          """)
  void alwaysAsksFromBeforeTheCursor(String settings, String at, String since) {
    PullCursor cursor = cursor(settings);
    assertThat(cursor.type().text(cursor.since(cursor.type().parse(at)))).isEqualTo(since);
  }

  @Test
  void findsPlaceholdersOnlyWhereSqlWouldBindThem() {
    String quiet = "select ':t', \":t\", x::t, :time, $a$ :t $a$ /* :t */ -- :t\n";
    assertThat(SqlQuery.of(quiet + "where a >= :t or b>:t", "t"))
        .isEqualTo(new SqlQuery(quiet + "where a >= ? or b>?", 2));
  }
}
