package dev.ferry.intake.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TrailerTest {
  private static final String FEED =
      """
      fields: [{name: id}, {name: amount, type: decimal, precision: 5, scale: 2}]
      read: {decimalChar: ",", groupChar: "."}
      manifest: {trailer: {match: "END|T1", countColumn: 2, countOffset: 2, totals: {amount: 3}}}
      """;
  private static final String ROWS = "id;amount\na;750,00\nENDING;750,00\n";

  @Test
  void takesTheTrailerOutOfTheRowsAndReadsItInTheFieldsSpelling() {
    Outcome outcome = Outcome.of(FEED, ROWS + "END;0004;1.500\n\n\u001A");
    assertThat(outcome.values()).hasSize(2);
    assertThat(outcome.result().trailer())
        .isEqualTo(new Trailer(2L, Map.of("amount", new BigDecimal("1500.00"))));
  }

  @Test
  void refusesAFileThatEndsWithoutIt() {
    assertThat(Outcome.of(FEED, ROWS).fault()).contains("trailer", "[missing-rows]");
  }

  @Test
  void refusesRowsAfterIt() {
    assertThat(Outcome.of(FEED, ROWS + "END;4;1500\nb;1\n").fault())
        .contains("row 5", "after the trailer in row 4");
  }

  @Test
  void refusesOneThatCannotBeRead() {
    assertThat(Outcome.of(FEED, ROWS + "END;four;1500\n").fault()).contains("row 4", "[row-count]");
    assertThat(Outcome.of(FEED, ROWS + "END;4\n").fault()).contains("row 4", "[control-total]");
  }
}
