package dev.ferry.feeds.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextPatternTest {
  private static final List<String> ATOMS =
      List.of(
          "a",
          "b",
          "A",
          "é",
          "😀",
          ".",
          "\\d",
          "\\w",
          "\\W",
          "\\s",
          "\\p{L}",
          "\\P{Lu}",
          "\\pL",
          "[ab]",
          "[^a]",
          "[a-c&&[^b]]",
          "[]a]",
          "[\\]\\d-]",
          "[é😀[0-9]]",
          "\\.",
          "\\x61",
          "\\u00e9",
          "\\0141",
          "\\x{1F600}",
          "\\Q.@\\E",
          "@",
          "<",
          "\"",
          "#",
          "&",
          "~",
          "]",
          "}",
          " ");
  private static final List<String> REPEATS =
      List.of("", "", "", "*", "+", "?", "{2}", "{0,2}", "{1,}", "+?");
  private static final List<String> GROUPS =
      List.of("(", "(?:", "(?i:", "(?s:", "((?i)", "(?-i:", "(?U:");
  private static final List<String> CHARACTERS =
      List.of(
          "a", "a", "a", "b", "b", "A", "B", "é", "É", "😀", "1", " ", "\n", ".", "@", "]", "&",
          "語");

  @Property(tries = 1500, seed = "1")
  void agreesWithJava(@ForAll long seed) {
    Random random = new Random(seed);
    String pattern =
        pick(random, List.of("", "^", "(?i)"))
            + pattern(random, 2)
            + pick(random, List.of("", "$"));
    Pattern java = Pattern.compile(pattern, Pattern.UNICODE_CASE);
    TextMatcher matcher = TextPattern.compile(pattern).matcher();

    for (int i = 0; i < 150; i++) {
      String text =
          Stream.generate(() -> pick(random, CHARACTERS))
              .limit(random.nextInt(5))
              .collect(joining());
      byte[] padded = ("x" + text + "x").getBytes(UTF_8);
      if (matcher.matches(padded, 1, padded.length - 2) != java.matcher(text).matches()) {
        Assertions.fail(pattern + " differs from Java on \"" + text + '"');
      }
    }
  }

  @Test
  void doesNotBacktrack() {
    assertThat(TextPattern.compile("(a+)+$").matches("a".repeat(1_000_000) + "b")).isFalse();
  }

  @Test
  void staysRightWhenTheAutomatonOutgrowsItsBudget() {
    TextMatcher matcher = TextPattern.compile("[ab]*a[ab]{30}").matcher();
    Random random = new Random(1);

    for (int i = 0; i < 20; i++) {
      byte[] text =
          Stream.generate(() -> random.nextBoolean() ? "a" : "b")
              .limit(2_000)
              .collect(joining())
              .getBytes(UTF_8);
      assertThat(matcher.matches(text, 0, text.length)).isEqualTo(text[text.length - 31] == 'a');
    }
  }

  @Test
  void anchorsHoldOnlyAtTheEnds() {
    TextPattern pattern = TextPattern.compile("^a|b$").anywhere();

    assertThat(List.of("ax", "xb", "xa", "bx", ""))
        .filteredOn(pattern::matches)
        .containsExactly("ax", "xb");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          (a;                  Unclosed group
          (?!0)\\d;            not supported
          (?<=a)b;             not supported
          (a)\\1;              \\1 is not supported
          \\bword;             \\b is not supported
          a++;                 not supported
          (?m)a;               not supported
          [[:alpha:]];         \\p{Alpha}
          [a-z-[aeiou]];       [a-z&&[^aeiou]]
          (a{1000}){1000};     too large
          (){2000000000};      too large
          """)
  void refusesWhatItCannotMatchAsMeant(String pattern, String message) {
    assertThatThrownBy(() -> TextPattern.compile(pattern))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          *.csv;          A.CSV;      true
          *.csv;          a/b.csv;    false
          *.csv;          a_csv;      false
          **/b?.csv;      b1.csv;     true
          **/b?.csv;      x/y/bé.csv; true
          [!a]{x,y}(1),;  by(1),;     true
          """)
  void matchesGlobs(String glob, String name, boolean matches) {
    assertThat(Glob.compile(glob).matches(name)).isEqualTo(matches);
  }

  private static String pattern(Random random, int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int terms = 1 + random.nextInt(3); terms > 0; terms--) {
      boolean group = depth > 0 && random.nextInt(3) == 0;
      pattern.append(
          group ? pick(random, GROUPS) + pattern(random, depth - 1) + ")" : pick(random, ATOMS));
      pattern.append(pick(random, REPEATS)).append(random.nextInt(4) == 0 ? "|" : "");
    }
    return pattern.toString();
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
