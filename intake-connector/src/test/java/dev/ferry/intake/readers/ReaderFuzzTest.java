package dev.ferry.intake.readers;

import static dev.ferry.intake.readers.Outcome.PEOPLE;
import static dev.ferry.intake.readers.TestWorkbook.row;
import static dev.ferry.intake.readers.TestWorkbook.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReaderFuzzTest {
  private static final String AWKWARD = "\"\"\r\n,;\t|{}[]:<>/'\\ é😀-.09e\u001A";
  private static final List<String> TEXTS =
      List.of(
          "Title\nid,full_name\n1,\"a\"\"b\"\n2,c\n",
          "[{\"id\":1,\"full_name\":{\"a\":[1,2.5e3]}},{\"id\":2}]",
          "{\"id\":1,\"full_name\":\"a\"}\n{\"id\":[2]}\n");
  private static final String ROWS =
      row(text("id"), text("full_name"))
          + "<row r='3'><c r='A3' s='1'><v>46064.5</v></c><c r='B3' t='s'><v>0</v></c></row>";

  @Property(tries = 1500, seed = "1")
  void damagedTextIsReadOrRefused(@ForAll long seed) {
    Random random = new Random(seed);
    String text = mutate(TEXTS.get(random.nextInt(TEXTS.size())), random);
    assertAnswered(Outcome.of(PEOPLE, text));
  }

  @Property(tries = 300, seed = "2")
  void damagedSheetsAreReadOrRefused(@ForAll long seed) {
    assertAnswered(Outcome.of(PEOPLE, "a.xlsx", workbook(mutate(ROWS, new Random(seed)))));
  }

  @Property(tries = 400, seed = "3")
  void aFlippedBitInAnArchiveNeverChangesTheRows(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] bytes = random.nextBoolean() ? workbook(ROWS) : PackedFileTest.gzip(TEXTS.getFirst());
    List<String> rows = Outcome.of(PEOPLE, "a", bytes).values();
    bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
    Outcome outcome = Outcome.of(PEOPLE, "a", bytes);
    if (outcome.result().faults().isEmpty()) {
      assertThat(outcome.values()).isEqualTo(rows);
    }
  }

  @Property(tries = 30, seed = "4")
  void quotedValuesComeBackAsWrittenAcrossBuffers(@ForAll long seed) {
    Random random = new Random(seed);
    char separator = ",;\t|".charAt(random.nextInt(4));
    String lineEnd = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
    StringBuilder text = new StringBuilder("id" + separator + "full_name");
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 6000; id++) {
      String value = awkward(random, random.nextInt(20));
      text.append(lineEnd + id + separator + '"' + value.replace("\"", "\"\"") + '"');
      expected.add("id=" + id + "|full_name=" + value);
    }
    assertThat(Outcome.of(PEOPLE, text.toString()).values()).isEqualTo(expected);
  }

  private static void assertAnswered(Outcome outcome) {
    assertThat(outcome.result().complete() || !outcome.result().faults().isEmpty()).isTrue();
  }

  private static byte[] workbook(String rows) {
    return new TestWorkbook()
        .format("22")
        .entry("sharedStrings", "strings", "<sst><si><t>a</t></si></sst>")
        .sheet("S", rows)
        .bytes();
  }

  private static String mutate(String text, Random random) {
    int from = random.nextInt(text.length());
    int to = Math.min(text.length(), from + (random.nextInt(8) == 0 ? 1000 : random.nextInt(4)));
    return text.substring(0, from) + awkward(random, random.nextInt(3)) + text.substring(to);
  }

  private static String awkward(Random random, int length) {
    int[] choices = AWKWARD.codePoints().toArray();
    return new String(
        random.ints(length, 0, choices.length).map(i -> choices[i]).toArray(), 0, length);
  }
}
