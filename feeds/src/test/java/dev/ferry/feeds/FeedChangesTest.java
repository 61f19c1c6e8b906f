package dev.ferry.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.loading.FeedLoader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedChangesTest {
  private static final String DEPLOYED =
      """
      name: f
      mode: append
      primaryKey: id
      fields:
        - {name: id, type: integer}
        - {name: price, type: decimal, precision: 12, scale: 2}
        - {name: sku, constraints: {required: true}}
        - {name: note}
      """;

  private static List<String> refusalsOf(String next) {
    return FeedChanges.refusals(FeedLoader.parse(DEPLOYED, "old"), FeedLoader.parse(next, "new"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          append         | replace            | mode changes from append to replace
          primaryKey: id | primaryKey: [id, sku] | primaryKey changes from [id] to [id, sku]
          integer        | string             | field id changes type from integer to string
          scale: 2       | scale: 4           | field price changes type from decimal with scale 2 to decimal with scale 4
          precision: 12  | precision: 11      | field price loses precision
          name: note     | name: remark       | field note is removed or renamed
          required: true | required: false    | field sku becomes optional
          name: note     | name: note, constraints: {required: true} | field note becomes required
          """)
  void refusesAChangeThatHurtsReaders(String before, String after, String refusal) {
    assertThat(refusalsOf(DEPLOYED.replace(before, after)))
        .singleElement()
        .asString()
        .startsWith(refusal);
  }

  @Test
  void refusesANewRequiredFieldAndAMoveIntoTables() {
    assertThat(refusalsOf(DEPLOYED + "  - {name: x, constraints: {required: true}}"))
        .singleElement()
        .asString()
        .endsWith("x != null");
    assertThat(refusalsOf("name: f\ntables: [{name: t, fields: [{name: id}]}]"))
        .singleElement()
        .asString()
        .startsWith("fields become tables");
  }

  @Test
  void takesOptionalFieldsRulesAndARenameThatReadersDoNotSee() {
    String next =
        DEPLOYED.replace("note", "remark")
            + """
              - {name: colour}
            rules: [{name: cheap, check: price < 10}]
            transform: {rename: {remark: note}}
            """;

    assertThat(refusalsOf(next)).isEmpty();
  }
}
