package dev.ferry.intake.pulls.http;

import static dev.ferry.intake.pulls.MockApi.json;
import static dev.ferry.intake.pulls.MockApi.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.HttpSource;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.intake.pulls.MockApi;
import dev.ferry.intake.pulls.Pulled;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest {
  private final MockApi api = new MockApi();

  @AfterEach
  void stop() {
    api.close();
  }

  private String feed(String settings) {
    return """
    name: orders
    fields: [{name: id, type: integer}]
    source: {http: {url: "%s/v1/orders?limit=2", records: /data, retries: 0, %s}}
    """
        .formatted(api.origin(), settings);
  }

  private Pulled pull(String settings) {
    return Pulled.of(feed(settings));
  }

  private static MockApi.Answer page(String ids, String more) {
    return json("{'data': [" + ids.replaceAll("\\d+", "{'id': $0}") + "]" + more + "}");
  }

  @Test
  void followsLinksPastShortAndEmptyPages() {
    api.answers(
        page("1", ", 'links': {'next': '?after=a b'}"),
        page("", ", 'links': {'next': 'more?page[n]=3'}"),
        page("2, 3", ", 'links': {'next': null}"));
    assertThat(pull("next: /links/next").wholeRows()).containsExactly("1", "2", "3");
    assertThat(api.asked())
        .containsExactly("/v1/orders?limit=2", "/v1/orders?after=a%20b", "/v1/more?page[n]=3");
  }

  @Test
  void followsTheLinkHeaderUnasked() {
    api.answers(
        page("1", "")
            .header(
                "Link", "</last>; title=\"a; rel=next\"; rel=last, </p?ids=1,2>; REL=\"x next\""),
        page("2", "").header("Link", "</first>; rel=prev"));
    assertThat(pull("").wholeRows()).containsExactly("1", "2");
    assertThat(api.asked()).endsWith("/p?ids=1,2");
  }

  @Test
  void encodesTokens() {
    api.answers(page("1", ", 't': 'a&b=+/$1'"), page("2", ", 't': 17"), page("3", ", 't': ''"));
    assertThat(pull("token: {from: /t, param: after}").wholeRows()).hasSize(3);
    assertThat(api.asked())
        .endsWith("/v1/orders?limit=2&after=a%26b%3D%2B%2F%241", "/v1/orders?limit=2&after=17");
  }

  @ParameterizedTest
  @CsvSource({"page: at, 1 2 3 4", "offset: at, 0 2 3 5"})
  void countsOnUntilAPageIsEmpty(String paging, String positions) {
    api.answers(page("1, 2", ""), page("3", ""), page("4, 5", ""), page("", ""));
    assertThat(pull(paging).wholeRows()).containsExactly("1", "2", "3", "4", "5");
    assertThat(api.asked()).map(url -> url.split("at=")[1]).containsExactly(positions.split(" "));
  }

  @Test
  void hasOneDigestWhateverThePaging() {
    api.answers(
        page("1, 2, 3", ""), page("1", ""), page("2,3", ""), page("", ""), page("1, 2, 4", ""));
    String digest = pull("").seal().digest();
    assertThat(pull("page: p").seal().digest()).isEqualTo(digest);
    assertThat(pull("").seal().digest()).isNotNull().isNotEqualTo(digest);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 4})
  void aWrongTotalIsARowCountFault(int total) {
    api.answers(page("1, 2", ", 'total': " + total), page("3", ""), page("", ""));
    Pulled pulled = pull("page: p, total: /total");
    assertThat(pulled.fault()).endsWith("declared " + total + " rows and gave 3 [row-count]");
    assertThat(pulled.seal().parts().getFirst().declared().rows()).isEqualTo(total);
  }

  @Test
  void aRowThatIsDeletedDuringThePullDoesNotHideTheOneThatShifted() {
    api.answers(page("1, 2", ", 'total': 4"), page("4", ", 'total': 3"), page("", ", 'total': 3"));
    assertThat(pull("offset: o, total: /total").fault()).endsWith("[row-count]");
  }

  @Test
  void notFoundIsTheEndOnlyOnceTheTotalIsMet() {
    api.answers(page("1, 2", "").header("X-Total-Count", "2"), status(404));
    assertThat(pull("page: p, total: X-Total-Count").wholeRows()).hasSize(2);
    api.answers(page("1, 2", "").header("X-Total-Count", "3"), status(404));
    assertThat(pull("page: p, total: X-Total-Count").fault())
        .endsWith("the source failed, not its data: page 2 of the API answered 404 [source]");
  }

  @Test
  void aRepeatedLinkOrPageIsALoop() {
    api.answers(page("1", ", 'n': '/b'"), page("2", ", 'n': '/c'"), page("3", ", 'n': '/b'"));
    assertThat(pull("next: /n").fault()).contains("page 3 of the API leads back to page 2");
    api.answers(page("1", ", 'now': 1"), page("1", ", 'now': 2"));
    assertThat(pull("page: ignored").fault())
        .contains("page 2 of the API has the same records as page 1");
  }

  @Test
  void endlessEmptyPagesAreALoop() throws Exception {
    HttpSource source = (HttpSource) FeedLoader.parse(feed("next: /n"), "f").source();
    Pager pager = new Pager(source.paging(), URI.create(api.origin()));
    assertThatThrownBy(
            () -> {
              for (int page = 0; page <= Pager.MAX_EMPTY_PAGES; page++) {
                byte[] body = ("{\"data\": [], \"n\": \"/" + page + "\"}").getBytes(UTF_8);
                var none = HttpHeaders.of(Map.of(), (name, value) -> true);
                pager.pass(Page.scan(source, pager.url(), 200, none, body));
              }
            })
        .hasMessageContaining("is empty like the 1000 before it");
  }

  @ParameterizedTest
  @ValueSource(strings = {"maxRows: 50000", "maxBytes: 1MB"})
  void anEndlessSourceEndsAtCapacity(String limit) {
    api.thenAlways(
        exchange -> page((api.asked().size() + ",").repeat(20_000) + "0", "").send(exchange));
    assertThat(Pulled.of(feed("page: p") + "capacity: {" + limit + "}").fault())
        .endsWith(limit.split(":")[0] + " [capacity]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {'items': [], 'total': 0}             | has no array at /data
          {'data': null, 'errors': ['down']}    | has no array at /data
          {'data': []}                          | has no whole number at /total
          {'data': [], 'total': -1}             | has no whole number at /total
          {'data': [], 'total': 0, 'n': {}}     | has neither a text nor a number at /n
          {'data': [], 'total': 0, 'n': 'ftp://127.0.0.1/'} | not an http or https URL
          {'data': [], 'total': 0} {'data': []} | more than one JSON value
          <html>Sign in</html>                  | is not JSON
          """)
  void anAnswerOfAnotherShapeIsTheSourcesFault(String body, String message) {
    api.answers(json(body));
    assertThat(pull("total: /total, next: /n").fault()).contains(message).endsWith("[source]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ~~                          | 'next': '/b'                          | /next                  | set `next`
          next: /nxet                 | 'next': '/b'                          | /next                  | check `next`
          next: /prev                 | 'prev': null, 'has_more': true        | /has_more              | check `next`
          token: {from: /t, param: t} | 'meta': {'nextPageToken': 'x'}        | /meta/nextPageToken    | check `token.from`
          ~~                          | '_links': {'next': {'href': '/b'}}    | /_links/next/href      | set `next`
          ~~                          | '@odata.nextLink': '/b'               | /@odata.nextLink       | set `next`
          total: /n                   | 'n': 1, 'pageInfo': {'hasNext': true} | /pageInfo/hasNext      | set `next`
          """)
  void aFirstPageThatSaysThereIsMoreIsNotTheOnlyOne(
      String settings, String beside, String place, String advice) {
    api.answers(page("1", ", " + beside));

    assertThat(pull(settings).fault())
        .contains("page 1 of the API says in " + place + " that there is more", advice)
        .endsWith("[source]");
  }

  @Test
  void aLinkHeaderThatTheFeedDoesNotFollowIsAFault() {
    api.answers(page("1", "").header("Link", "</b>; rel=next"));

    assertThat(pull("next: /next").fault()).contains("its Link header", "check `next`");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'next': null, 'has_more': false",
        "'links': {'self': '/a', 'next': ''}",
        "'next_cursor': 0",
        "'next_cursor': 'resume-here', 'has_more': false",
        "'billing': {'next': '2026-03-01'}, 'next_update': '2026-03-01'"
      })
  void anOnlyPageMayLeaveOutItsNext(String beside) {
    api.answers(json("{'data': [{'id': 1, 'next': 2}], " + beside + "}"));
    Pulled pulled = pull("next: /after");

    assertThat(pulled.wholeRows()).hasSize(1);
    assertThat(pulled.seal().notes())
        .contains("the first page has no /after, so it was taken for the only page");
  }

  @Test
  void saysWhenNoTotalProvesThePullWhole() {
    api.answers(page("1", ""), page("1", ", 'total': 1, 'next_cursor': 'resume-here'"));

    assertThat(pull("").seal().notes()).singleElement().asString().contains("declared no total");
    Pulled counted = pull("total: /total");
    assertThat(counted.wholeRows()).hasSize(1);
    assertThat(counted.seal().notes()).isEmpty();
  }

  @Test
  void partialContentIsTheEndOnlyWithATotalOrAnEmptyPageAfterIt() {
    MockApi.Answer partial =
        exchange -> {
          exchange.sendResponseHeaders(206, 0);
          exchange.getResponseBody().write("{\"data\": [{\"id\": 1}], \"n\": 1}".getBytes(UTF_8));
        };
    api.answers(partial, partial, partial, page("", ""));
    api.answers(partial.header("Link", "</b>; rel=next"), page("2", ""));

    assertThat(pull("").fault()).contains("206 Partial Content", "`total`").endsWith("[source]");
    assertThat(pull("total: /n").wholeRows()).containsExactly("1");
    assertThat(pull("offset: o").wholeRows()).containsExactly("1");
    assertThat(pull("").wholeRows()).containsExactly("1", "2");
  }

  @Test
  void aKeyThatNoRecordHasIsAMissingColumn() {
    api.answers(json("\uFEFF{'data': [{'order': 1}]}"));
    assertThat(pull("").fault())
        .contains("field id: no record has this key")
        .endsWith("[missing-column]");
  }
}
