package dev.ferry.intake.readers;

import static dev.ferry.intake.readers.Outcome.PEOPLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.wire.Limits;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,full_name\n1,\"Lee, A\"\n2,Bö\n",
        "id;full_name\r\n1;Lee, A\r\n2;Bö",
        "id\tfull_name\r1\tLee, A\r2\tBö\r",
        "\uFEFF\"id\"|\"full_name\"\n1|Lee, A\n2|Bö\u001A",
        "sep=~\nid~full_name\n1~Lee, A\n2~Bö\n\u001A",
        " ID , Full-Name \n1, \"Lee, A\" \n2,Bö\n",
        "People; all of them\n\nid,full name\n\n1,\"Lee, A\"\n , \n2,Bö\n\n",
        "id,full_name,,\n1,\"Lee, A\",,\n2,Bö\n,,,\n",
        "id,full_name\n1,\"Lee, A\",\n2,Bö,\n",
        ",id,note,full_name\n0,1,x,\"Lee, A\"\n1,2,y,Bö\n"
      })
  void readsTheSameRowsHoweverTheyWereSaved(String text) {
    assertThat(Outcome.of(PEOPLE, text).values())
        .containsExactly("id=1|full_name=Lee, A", "id=2|full_name=Bö");
  }

  @Test
  void countsRowsAsASpreadsheetDoesAndLinesAsAnEditorDoes() {
    Outcome outcome = Outcome.of(PEOPLE, "sep=,\nTitle\nid,full_name\n1,\"a\nb\"\n\n2,c\n");
    assertThat(outcome.rows()).containsExactly("3@4 id=1|full_name=a\nb", "5@7 id=2|full_name=c");
    assertThat(outcome.result().notes())
        .containsExactly("part: skipped 1 title row above the header in row 2");
  }

  @Test
  void marksShortAndLongRows() {
    assertThat(Outcome.of(PEOPLE, "id,full_name\n1\n2,a,b,c\n").values())
        .containsExactly("id=1|full_name=MISSING:", "id=2|full_name=a|EXTRA:b");
  }

  @Test
  void refusesAnEmptyExtraCellThatOtherRowsLack() {
    assertThat(Outcome.of("fields: [{name: a}, {name: b}]", "a,b\nx,\nLee, A,\n").fault())
        .contains("row 3", "needs quotes", "[extra-cell]");
  }

  @Test
  void hidesWhatSpillsOverWhereAFieldIsSensitive() {
    String feed = "fields: [{name: a}, {name: iban, sensitive: true}]";
    assertThat(Outcome.of(feed, "a,iban\nx,y,DE44\n").values())
        .containsExactly("a=x|iban=y|EXTRA:");
    assertThat(Outcome.of(feed, "a,DE44\n").fault()).doesNotContain("DE44");
  }

  @Test
  void reportsFaultsOfTheHeader() {
    assertThat(Outcome.of(PEOPLE, "id,name\n1,a\n").fault())
        .contains("row 1, field full_name", "it has name", "[missing-column]");
    assertThat(Outcome.of(PEOPLE, "id,full_name,ID\n").fault())
        .contains("columns 1 and 3", "[duplicate-label]");
    assertThat(Outcome.of(PEOPLE, "1,a\n").fault()).contains("read.header", "[missing-header]");
    assertThat(Outcome.of(PEOPLE, "").fault()).contains("the file is empty", "[missing-header]");
  }

  @Test
  void notesOrRefusesUnknownColumns() {
    String text = "id,x,full_name\n1,2,a\n";
    assertThat(Outcome.of(PEOPLE, text).result().notes())
        .singleElement()
        .asString()
        .endsWith(": x");
    assertThat(Outcome.of(PEOPLE + "read: {unknownColumns: reject}", text).fault())
        .contains("field x", "[unknown-column]");
  }

  @Test
  void neverSkipsDataAsATitle() {
    String sorted = "1,a\nid,full_name\n2,b\n";
    assertThat(Outcome.of(PEOPLE, sorted).fault()).contains("row 2", "read.headerRow");
    assertThat(Outcome.of(PEOPLE + "read: {headerRow: 2}", sorted).values()).hasSize(1);
  }

  @Test
  void neverTakesALastRowOfSumsForData() {
    String feed = "fields: [{name: a}, {name: b}, {name: n, type: integer}]\n";
    String rows = "a,b,n\nx,y,1\nz,w,2\n";
    assertThat(Outcome.of(feed, rows + "TOTAL:,,3\n,,\n").fault())
        .contains("row 4", "manifest.trailer");
    assertThat(Outcome.of(feed + "read: {lastRow: 3}", rows + "Total,,3\n").values()).hasSize(2);
    assertThat(Outcome.of(feed, rows + "Total,Paris,3\n").values()).hasSize(3);
    assertThat(Outcome.of(feed, rows + "Total,,3\nShell,,4\n").values()).hasSize(4);
  }

  @Test
  void refusesASecondHeader() {
    assertThat(Outcome.of(PEOPLE, "id,full_name\nid,full_name\n").values())
        .singleElement()
        .asString()
        .startsWith("MALFORMED:the row repeats");
  }

  @Test
  void readsAFileWithNoHeaderUpToItsLastRow() {
    assertThat(Outcome.of(PEOPLE + "read: {header: false, lastRow: 2}", "1;a\n2;b\n\"end").values())
        .containsExactly("id=1|full_name=a", "id=2|full_name=b");
  }

  @Test
  void keepsOnlyQuotedEmptyValuesInOneColumn() {
    Outcome outcome = Outcome.of("fields: [{name: a}]", "a\nx\n\n\"\"\ny\n\n");
    assertThat(outcome.values()).containsExactly("a=x", "a=", "a=y");
    assertThat(outcome.result().notes()).singleElement().asString().contains("blank lines");
  }

  @Test
  void keepsADecimalCommaInOneColumn() {
    assertThat(Outcome.of("fields: [{name: a, type: number, decimalChar: ','}]", "a\n1,5").values())
        .containsExactly("a=1,5");
  }

  @Test
  void locatesBrokenQuotesWithoutQuotingThem() {
    assertThat(Outcome.of(PEOPLE, "id,full_name\n1,a\n2,\"open\n3,b\n").fault())
        .contains("row 3", "column 2", "never closed");
    assertThat(Outcome.of(PEOPLE, "id,full_name\n1,\"a\"§\n").fault())
        .contains("row 2", "after its closing quote")
        .doesNotContain("§");
  }

  @Test
  void locatesBytesOfAnotherEncoding() {
    String text = "id,full_name\n" + "1,a\n".repeat(50_000) + "2,Bö\n3,c\n";
    byte[] latin = text.getBytes(StandardCharsets.ISO_8859_1);
    assertThat(Outcome.of(PEOPLE, "a.csv", latin).fault())
        .contains("row 50002:", "read.encoding", "[encoding]");
    assertThat(Outcome.of(PEOPLE + "read: {encoding: windows-1252}", "a.csv", latin).values())
        .contains("id=2|full_name=Bö");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE"})
  void asksForTheEncodingOfUtf16(String encoding) {
    byte[] bytes = "id\tfull_name\n1\ta\n".getBytes(Charset.forName(encoding));
    assertThat(Outcome.of(PEOPLE, "a.txt", bytes).fault()).contains("set read.encoding to UTF-16");
    assertThat(Outcome.of(PEOPLE + "read: {encoding: " + encoding + "}", "a.txt", bytes).values())
        .containsExactly("id=1|full_name=a");
  }

  @Test
  void stopsAtEachLimit() {
    String start = "id,full_name\n1,";
    assertThat(Outcome.of(PEOPLE, start + "x".repeat(Limits.CELL_BYTES + 1)).fault())
        .contains("row 2", "limit of 1 MiB");
    assertThat(Outcome.of(PEOPLE, start + ("x".repeat(900_000) + ",").repeat(3)).fault())
        .contains("row 2", "limit of 2 MiB");
    assertThat(Outcome.of(PEOPLE, start + "x,".repeat(Limits.COLUMNS)).fault())
        .contains("row 2", "limit of 2000 columns");
  }
}
