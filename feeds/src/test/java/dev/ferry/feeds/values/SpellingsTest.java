package dev.ferry.feeds.values;

import static dev.ferry.feeds.values.TestFields.field;
import static dev.ferry.feeds.values.TestFields.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.feeds.Field;
import dev.ferry.wire.CellKind;
import java.text.Normalizer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingsTest {

  @ParameterizedTest
  @CsvFileSource(resources = "spellings.txt", delimiter = '|', quoteCharacter = '`')
  void readsWhatTheTableSays(String settings, String text, String expected) {
    String result = read(field(settings), text);
    if (expected.startsWith("!")) {
      assertThat(result).startsWith("!").contains(expected.substring(1));
    } else {
      assertThat(result).isEqualTo(expected);
    }
  }

  @Test
  void cellsThatAlreadyHaveATypeIgnoreTheFieldsSpelling() {
    Field german = field("type: number, decimalChar: ',', groupChar: '.'");
    assertThat(read(german, CellKind.NUMBER, "1.234")).isEqualTo("1.234");
    assertThat(read(field("type: integer"), CellKind.NUMBER, "1.000")).isEqualTo("1");
    assertThat(read(field("type: date, format: '%Y-%d-%m'"), CellKind.TEMPORAL, "2026-02-11"))
        .isEqualTo("2026-02-11");
    assertThat(read(field("type: boolean, trueValues: [ja]"), CellKind.BOOLEAN, "true"))
        .isEqualTo("true");
  }

  @Test
  void composesAccentsAndRefusesNul() {
    Field string = field("type: string");
    assertThat(read(string, "Cafe\u0301")).isEqualTo("Caf\u00e9");
    assertThat(read(string, "\u1112\u1161\u11ab")).isEqualTo("\ud55c");
    assertThat(read(string, "é\0")).contains("NUL");
  }

  @Test
  void findsTheEndOfAsciiAtAnyPlaceAndOnlyWithinTheValue() {
    for (byte stop : new byte[] {0, (byte) 0x80, (byte) 0xFF}) {
      for (int at = 0; at < 20; at++) {
        byte[] text = new byte[20];
        Arrays.fill(text, (byte) (at % 2 == 0 ? 1 : 0x7F));
        text[at] = stop;
        for (int from = 0; from <= text.length; from++) {
          for (int to = from; to <= text.length; to++) {
            assertThat(Utf8.skipAscii(text, from, to)).isEqualTo(from <= at && at < to ? at : to);
          }
        }
      }
    }
  }

  @Test
  void inertCharactersAreLeftAloneByNfc() {
    StringBuilder composites = new StringBuilder();
    for (int c = 0; c <= Character.MAX_CODE_POINT; c++) {
      String alone = Character.toString(c);
      boolean stable = Normalizer.isNormalized(alone, Normalizer.Form.NFC);
      if (StringParser.isInert(c)) {
        // U+0345 has the highest combining class, so any other mark would move before it.
        assertThat(Normalizer.isNormalized("x\u0345" + alone, Normalizer.Form.NFC))
            .as("U+%X", c)
            .isTrue();
      }
      if (stable && !Normalizer.isNormalized(alone, Normalizer.Form.NFD)) {
        composites.append(alone);
      }
    }
    assertThat(composites.codePoints())
        .isNotEmpty()
        .noneMatch(composite ->
            Normalizer.normalize(Character.toString(composite), Normalizer.Form.NFD)
                .codePoints()
                .skip(1)
                .anyMatch(StringParser::isInert));
  }

  @Test
  void refusesAHugeNumberByItsLength() {
    assertThat(read(field("type: number"), "1".repeat(1_000_000)))
        .contains("longer than 2000 characters")
        .hasSizeLessThan(300);
  }

  @Test
  void neverShowsASensitiveValue() {
    assertThat(read(field("type: integer, sensitive: true"), "secret"))
        .isEqualTo("!expected an integer, received a sensitive value");
  }

  @ParameterizedTest
  @CsvSource({
    "date, dd/MM/yyyy, strftime pattern",
    "date, %d/%M/%Y, %m is the month",
    "date, %Y-%q, unknown directive %q",
    "date, %Y%, unknown directive",
    "datetime, %F %H:%m, twice",
    "time, %I:%M, %I and %p"
  })
  void refusesAFormatWithAMistake(String type, String format, String message) {
    assertThatThrownBy(() -> field("type: " + type + ", format: '" + format + "'"))
        .hasMessageContaining(message);
  }
}
