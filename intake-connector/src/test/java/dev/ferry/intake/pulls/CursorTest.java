package dev.ferry.intake.pulls;

import static dev.ferry.intake.pulls.MockApi.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.wire.Submission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CursorTest {
  private final MockApi api = new MockApi();

  @AfterEach
  void stop() {
    api.close();
  }

  private String feed(String field, String http, String cursor) {
    return """
    name: orders
    mode: upsert
    primaryKey: [id]
    fields: [{name: id, type: integer}, {name: at, %s}, {name: note, type: string, optionalColumn: true}]
    source:
      http: {url: "%s/o", retries: 0, %s}
      cursor: {field: at, param: since, %s}
    """
        .formatted(field, api.origin(), http, cursor);
  }

  private Pulled byTime(String cursor, String from) {
    return Pulled.of(feed("type: datetime", "", ""), cursor, from, Map.of());
  }

  private Pulled byNumber(String http, String settings) {
    return Pulled.of(feed("type: integer", http, settings), "10", null, Map.of());
  }

  /** Records from {@code id@cursor}. */
  private static MockApi.Answer page(String records) {
    return json("[" + records.replaceAll("(\\d+)@(\\d+)", "{'id': $1, 'at': $2}") + "]");
  }

  @Test
  void theFirstPullReadsEverythingAndEndsAtTheNewestRow() {
    api.answers(
        json(
            "[{'id': 1, 'at': '2026-02-11T07:00:00.25+01:00'}, {'id': 2, 'at': '2026-02-10'}, {'id': 3}]"));
    assertThat(byTime(null, null).seal().submission().cursor())
        .isEqualTo(new Submission.CursorMove(null, "2026-02-11T06:00:00.250Z"));
    assertThat(api.asked()).containsExactly("/o");
  }

  @Test
  void aLaterPullReadsTheOverlapAgainAndNeverMovesBack() {
    api.answers(json("[{'id': 1, 'at': '2026-02-11T05:58:00Z'}]"), json("[]"));
    assertThat(byTime("2026-02-11T06:00:00Z", null).nextCursor()).isEqualTo("2026-02-11T06:00:00Z");
    assertThat(byTime("2026-02-11T06:00:00Z", null).nextCursor()).isEqualTo("2026-02-11T06:00:00Z");
    assertThat(api.asked()).containsOnly("/o?since=2026-02-11T05%3A55%3A00Z");
  }

  @Test
  void anEmptyFirstPullSetsNoCursor() {
    api.answers(json("[]"));
    Pulled pulled = byTime(null, null);
    assertThat(pulled.wholeRows()).isEmpty();
    assertThat(pulled.seal().submission().cursor()).isNull();
  }

  @Test
  void aRewindExpectsTheLedgersCursorAndStartsFromItsOwn() {
    api.answers(json("[]"));
    assertThat(byTime("2026-02-11T06:00:00Z", "2026-01-01").seal().submission().cursor())
        .isEqualTo(new Submission.CursorMove("2026-02-11T06:00:00Z", "2026-01-01T00:00:00Z"));
    assertThat(api.asked()).containsExactly("/o?since=2025-12-31T23%3A55%3A00Z");
  }

  @Test
  void theCursorStopsAtTheMomentThePullBegan() {
    api.answers(json("[{'id': 1, 'at': '2099-01-01T00:00:00Z'}]"));
    assertThat(byTime(null, null).nextCursor()).isEqualTo(Pulled.NOW.toString());
  }

  @Test
  void aCursorOfAnotherTypeAsksForARewind() {
    assertThat(byTime("17", null).fault()).contains("`ferry pull --from`");
    assertThat(api.asked()).isEmpty();
  }

  @Test
  void aFailedPullSendsNoRowAndMovesNothing() {
    api.answers(page("1@11"), MockApi.status(500));
    Pulled pulled = byNumber("page: p", "");
    assertThat(pulled.fault()).endsWith("[source]");
    assertThat(pulled.rows()).isEmpty();
  }

  @Test
  void keepsTheNewestVersionOfAKeyHoweverItIsSpelled() {
    api.answers(
        json(
            "[{'id': 1, 'at': 13}, {'id': 2, 'at': 11, 'note': 'a'}, {'id': ' 1', 'at': 12},"
                + " {'ID': 2.0, 'at': 11, 'note': 'b'}, {'id': 1, 'at': 'soon'}, 5]"));
    Pulled pulled = byNumber("", "");
    assertThat(pulled.rows())
        .containsExactly(
            "1 13", "2.0 11 b", "1 soon", "expected a record as a JSON object, received a number");
    assertThat(pulled.nextCursor()).isEqualTo("13");
  }

  @Test
  void trimsKeysAndCursorsAsTheNormalizerDoes() {
    api.answers(json("[{'id': 1, 'at': 11}, {'id': '1\u00A0', 'at': ' 12'}]"));

    Pulled pulled = Pulled.of(feed("type: integer", "", "") + "read: {trim: false}");

    assertThat(pulled.rows()).containsExactly("1\u00A0  12");
    assertThat(pulled.nextCursor()).isEqualTo("12");
  }

  @Test
  void findsANestedCursor() {
    api.answers(json("[{'id': 1, 'meta': {'v': 15}}, {'id': 1, 'meta': {'v': 12}}]"));
    Pulled pulled = Pulled.of(feed("type: integer, path: /meta/v", "", ""));
    assertThat(pulled.rows()).containsExactly("1 {\"v\":15}");
    assertThat(pulled.nextCursor()).isEqualTo("15");
  }

  /** Key 1 changes after page 1 and moves to the end, so key 3 shifts onto page 1 and is missed. */
  @ParameterizedTest
  @CsvSource({"4, '', 11", "3, '', 15", "4, 'stablePages: true', 15"})
  void theCursorWaitsForARowThatMayHaveShifted(String total, String settings, String cursor) {
    api.answers(page("1@11, 2@12").header("X-Total", total), page("4@14, 1@15"), page(""));
    Pulled pulled = byNumber("offset: o, total: X-Total", settings);
    assertThat(pulled.rows()).containsExactly("2 12", "4 14", "1 15");
    assertThat(pulled.nextCursor()).isEqualTo(cursor);
  }

  @Test
  void aTiedRowThatComesTwiceDoesNotStandInForOneThatNeverCame() {
    api.answers(page("1@11, 2@11").header("X-Total", "4"), page("2@11, 4@11"), page(""));
    assertThat(byNumber("offset: o, total: X-Total", "").fault())
        .endsWith("declared 4 rows and gave 4, with 3 different keys [row-count]");
  }

  @Test
  void theSourceMayGrowDuringThePull() {
    api.answers(
        page("1@11").header("X-Total", "2"), page("2@12, 3@13").header("X-Total", "3"), page(""));
    assertThat(byNumber("offset: o, total: X-Total", "").nextCursor()).isEqualTo("13");
  }

  @Test
  void agreesWithAMapOnAPullThatOutgrowsItsBuffers() {
    Random random = new Random(5);
    Map<Integer, Integer> newest = new HashMap<>();
    StringJoiner records = new StringJoiner(",", "[", "]");
    for (int i = 0; i < 350_000; i++) {
      int id = random.nextInt(100_000);
      int at = random.nextInt(1_000);
      newest.merge(id, at, Math::max);
      records.add("{'id':" + id + ",'at':" + at + "}");
    }
    api.answers(json(records.toString()));
    List<String> expected = new ArrayList<>();
    newest.forEach((id, at) -> expected.add(id + " " + at));
    assertThat(byNumber("", "").wholeRows().stream().sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
  }
}
