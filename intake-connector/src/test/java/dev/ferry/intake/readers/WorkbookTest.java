package dev.ferry.intake.readers;

import static dev.ferry.intake.readers.TestWorkbook.row;
import static dev.ferry.intake.readers.TestWorkbook.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
  private static final String FEED = "fields: [{name: a}]\n";
  private static final String HEADER = row(text("a"));

  private static Outcome read(String feed, TestWorkbook workbook) {
    return Outcome.of(feed, "book.xlsx", workbook.bytes());
  }

  private static String cell(TestWorkbook workbook, String cell) {
    return read(FEED, workbook.sheet("S", HEADER + row(cell))).values().getFirst().substring(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          General              | 1.2E+11             | NUMBER:120000000000
          General              | 0.30000000000000004 | NUMBER:0.3
          General              | 7.0                 | NUMBER:7
          #,##0.00 "days"      | -2.5                | NUMBER:-2.5
          [Red]0.00\\ [$CHF]   | 2.5                 | NUMBER:2.5
          00000                | 123                 | 00123
          00000\\-0000         | 21341234            | 02134-1234
          000                  | 12345               | 12345
          14                   | 46064               | TEMPORAL:2026-02-11
          14                   | 59                  | TEMPORAL:1900-02-28
          14                   | 61                  | TEMPORAL:1900-03-01
          14                   | 60                  | ERROR:the cell is formatted as a date, but there is no such date
          [$-407]dd.mm.yyyy;@  | 46064.5             | TEMPORAL:2026-02-11T12:00:00
          22                   | 46064.479166666664  | TEMPORAL:2026-02-11T11:30:00
          h:mm AM/PM           | 0.75                | TEMPORAL:18:00:00
          [h]:mm               | 1.5                 | 36:00:00
          """)
  void readsANumberByItsFormat(String format, String stored, String expected) {
    assertThat(cell(new TestWorkbook().format(format), "<c s='1'><v>" + stored + "</v></c>"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <c><f>1+1</f><v>2</v></c>                | NUMBER:2
          <c t='str'><f>A1</f><v>x_x0041_</v></c>  | xA
          <c t='b'><v>1</v></c>                    | BOOLEAN:true
          <c t='e'><v>#DIV/0!</v></c>              | ERROR:expected a value, received the Excel error #DIV/0!
          <c><f>1+1</f><v/></c>                    | ERROR:the cell's formula has no stored result
          <c t='s'><v>1</v></c>                    | rich text
          """)
  void readsEachTypeOfCell(String xml, String expected) {
    String strings =
        "<sst><si/><si><r><t>rich </t></r><r><rPr/><t>text</t></r><rPh><t>no</t></rPh></si></sst>";
    assertThat(cell(new TestWorkbook().entry("sharedStrings", "strings", strings), xml).split(";"))
        .startsWith(expected);
  }

  @Test
  void readsDatesFrom1904() {
    assertThat(cell(new TestWorkbook().format("14").from1904(), "<c s='1'><v>44602</v></c>"))
        .isEqualTo("TEMPORAL:2026-02-11");
  }

  @Test
  void placesSparseCellsByTheirReferences() {
    String rows =
        row(text("Title"))
            + "<row r='4'><c r='B4' t='str'><v>a</v></c><c r='AA4' t='str'><v>b</v></c></row>"
            + "<row r='6'><c r='B6'/></row><row r='7'><c r='AA7'><v>1</v></c></row>";
    Outcome outcome = read("fields: [{name: a}, {name: b}]", new TestWorkbook().sheet("S", rows));
    assertThat(outcome.rows()).containsExactly("7@0 b=NUMBER:1");
  }

  @Test
  void findsTheOneSheetWithTheColumnsOrAsksWhich() {
    TestWorkbook workbook =
        new TestWorkbook()
            .sheet("Notes", row(text("Hello")))
            .sheet("Old", "hidden", HEADER + row(text("old")))
            .sheet("May", HEADER + row(text("may")));
    assertThat(read(FEED, workbook).values()).containsExactly("a=may");

    workbook.sheet("June", HEADER + row(text("june")));
    assertThat(read(FEED, workbook).fault()).contains("read.sheet", "\"May\", \"June\"");
    assertThat(read(FEED + "read: {sheet: june}", workbook).values()).containsExactly("a=june");
    assertThat(read(FEED + "read: {sheet: July}", workbook).fault()).contains("no sheet \"July\"");
  }

  @Test
  void refusesXmlEntities() {
    String strings = "<!DOCTYPE sst [<!ENTITY e 'x'>]><sst><si><t>&e;</t></si></sst>";
    TestWorkbook workbook = new TestWorkbook().entry("sharedStrings", "strings", strings);
    assertThat(read(FEED, workbook.sheet("S", HEADER)).fault()).contains("XML entities");
  }

  @Test
  void refusesXmlThatWouldFillTheHeapWithNames() {
    String many =
        IntStream.range(0, 20_000).mapToObj(i -> "<n" + i + "/>").collect(Collectors.joining());
    for (String xml : List.of(many, "<" + "n".repeat(5 << 20) + "/>")) {
      assertThat(read(FEED, new TestWorkbook().sheet("S", xml)).fault()).contains("over a limit");
    }
  }

  @Test
  void countsASharedStringEachTimeItIsUsed() {
    byte[] bytes =
        new TestWorkbook()
            .entry("sharedStrings", "s", "<sst><si><t>" + "x".repeat(30_000) + "</t></si></sst>")
            .sheet("S", HEADER + row("<c t='s'><v>0</v></c>").repeat(100))
            .bytes();
    assertThat(Outcome.of(FEED, "book.xlsx", bytes, 1_000_000).fault()).contains("[capacity]");
  }

  @Test
  void refusesAWorkbookThatIsCutShort() {
    byte[] bytes = new TestWorkbook().sheet("S", HEADER).bytes();
    assertThat(Outcome.of(FEED, "book.xlsx", Arrays.copyOf(bytes, bytes.length - 30)).fault())
        .contains("damaged or cut short");
  }
}
