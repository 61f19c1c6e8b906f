package dev.ferry.intake.readers;

import static dev.ferry.intake.readers.Outcome.PEOPLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.wire.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFileTest {
  private static Outcome read(String feed, String json) {
    return Outcome.of(feed, json.replace('\'', '"'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'id':1,'full_name':'a'},{'id':2,'full_name':null}]",
        "\uFEFF\n[\n {'id':1,'full_name':'a'},\n {'id':2}\n]\n",
        "{'id':1,'full_name':'a'}\r\n\r\n{'id':2}",
        "{\n'id':1,\n'full_name':'a'\n}\n{\n'id':2\n}\n"
      })
  void readsArraysLinesAndSequences(String json) {
    assertThat(read(PEOPLE, json).values())
        .containsExactly("id=NUMBER:1|full_name=a", "id=NUMBER:2");
  }

  @Test
  void keepsNumbersExactAtAnyDepth() {
    String json = "[{'a':9007199254740993.10,'b':{'c':[0.10000000000000000001,true]}}]";
    assertThat(read("fields: [{name: a}, {name: c, path: /b/c}]", json).values())
        .containsExactly(
            "a=NUMBER:9007199254740993.10|b=NESTED:{\"c\":[0.10000000000000000001,true]}");
  }

  @Test
  void findsRecordsAtAPointerAndReadsToTheEnd() {
    String feed = PEOPLE + "read: {records: /pages/1/rows}";
    String json = "{'rows':[],'pages':[{},{'rows':[{'id':1,'full_name':'a'}]}],'n':1}";
    assertThat(read(feed, json).values()).hasSize(1);
    assertThat(read(feed, json.substring(0, json.length() - 1)).fault()).contains("cut short");
    assertThat(read(feed, "{'pages':[]}").fault()).contains("at /pages/1/rows");
    assertThat(read(PEOPLE, json).result().faults().getFirst().message()).contains("read.records");
  }

  @Test
  void reportsAKeyThatNoRecordHas() {
    assertThat(read(PEOPLE, "[{},{}]").fault()).contains("[missing-column]");
    assertThat(read(PEOPLE, "[{'id':1},{'id':2}]").fault())
        .contains("field full_name", "[missing-column]");
    assertThat(read(PEOPLE, "[{'id':1,'Full Name':null}]").values()).hasSize(1);
  }

  @Test
  void spoilsOnlyTheBrokenLineAndNeverQuotesIt() {
    String lines = "{'id':1,'full_name':'a'}\r\n{'id':secret}\n\n[1]\n{'id':1,'id':2}\n{'id':5}\n";
    assertThat(read(PEOPLE, lines).rows())
        .containsExactly(
            "1@1 id=NUMBER:1|full_name=a",
            "2@2 MALFORMED:the text is not valid JSON near character 7",
            "3@4 MALFORMED:expected a record as a JSON object, received an array",
            "4@5 MALFORMED:the record has the key id twice",
            "5@6 id=NUMBER:5");
  }

  @Test
  void locatesTheEndOfAnArrayThatIsCutShort() {
    assertThat(read(PEOPLE, "[{'id':1},\n{'id':2,'full").fault()).contains("row 2", "cut short");
    assertThat(read(PEOPLE, "[\n{'id':NaN}]").fault()).contains("of line 2", "no NaN");
    assertThat(read(PEOPLE, "[{'id':1}][]").fault()).contains("more follows");
  }

  @Test
  void stopsAtEachLimit() {
    assertThat(read(PEOPLE, "{}\n" + "x\n".repeat(20_000)).fault()).contains("gave up");
    String large = "x".repeat(2 * Limits.ROW_BYTES);
    assertThat(read(PEOPLE, "[{'id':" + "[".repeat(200)).fault()).contains("row 1", "100 levels");
    assertThat(read(PEOPLE, "[{'id':'" + large + "'}]").fault()).contains("row 1", "limit");
    assertThat(read(PEOPLE, "{}\n{'id':'" + large + "'}").fault()).contains("row 2", "2 MiB");
  }
}
