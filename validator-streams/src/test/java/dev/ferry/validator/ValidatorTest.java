package dev.ferry.validator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.ControlTotal;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValidatorTest {
  private static final String AMOUNTS =
      """
      name: amounts
      fields:
        - {name: cents, type: integer}
        - {name: price, type: decimal, precision: 10, scale: 2}
        - {name: weight, type: number}
      """;
  private static final List<Object> ROW = List.of(1, "0.10", "0.1");

  @Test
  void findsRepeatedAndUnknownKeysAmongManyAndNamesTheFirstRow() {
    try (ValidatorRig rig =
        new ValidatorRig(
            """
            name: shop
            tables:
              - name: orders
                files: orders*
                fields: [{name: region}, {name: id, type: integer}]
                primaryKey: [region, id]
              - name: lines
                files: lines*
                fields: [{name: region}, {name: order, type: integer}]
                foreignKeys: [{fields: [region, order], reference: {resource: orders, fields: [region, id]}}]
            """)) {
      for (int from = 1; from <= 60_000; from += 5000) {
        rig.rows(
            "r",
            "orders",
            from,
            IntStream.range(from, from + 5000)
                .mapToObj(id -> List.<Object>of("north", id == 59_000 ? 7 : id))
                .toList());
      }
      rig.rows(
          "r",
          "lines",
          1,
          List.of(
              List.of("north", 60_000),
              List.of("south", 1),
              Arrays.asList("south", null),
              List.of("north", 3)));
      rig.manifest("r", Map.of("orders", 60_000, "lines", 4));

      List<Diagnostic> faults = rig.report().diagnostics();

      assertThat(faults)
          .extracting(Diagnostic::code, Diagnostic::part, Diagnostic::row, Diagnostic::value)
          .containsExactly(
              tuple(Code.FOREIGN_KEY, "lines", 2L, "south, 1"),
              tuple(Code.PRIMARY_KEY, "orders", 59_000L, "north, 7"));
      assertThat(faults.get(1).message()).contains("row 7 ");
    }
  }

  @Test
  void aRepeatedSensitiveKeyIsNotShown() {
    try (ValidatorRig rig =
        new ValidatorRig(
            "name: people\nfields: [{name: iban, sensitive: true, constraints: {unique: true}}]")) {
      rig.rows("r", "", 1, List.of(List.of("DE89"), List.of("DE89")));
      rig.manifest("r", Map.of("", 2));

      assertThat(new String(rig.report().toJson(), UTF_8))
          .contains("unique")
          .doesNotContain("DE89");
    }
  }

  @Test
  void totalsAreExactPastSixtyFourBitsAndForgiveOnlyFloatingPointNoise() {
    try (ValidatorRig rig = new ValidatorRig(AMOUNTS)) {
      List<List<Object>> rows = Collections.nCopies(3, List.of(Long.MAX_VALUE, "0.10", "0.1"));
      rig.rows("right", "", 1, rows);
      rig.manifest(
          "right",
          Map.of("", 3),
          total("cents", "27670116110564327421"),
          total("price", "0.3"),
          total("weight", "0.3"));
      assertThat(rig.report().status()).isEqualTo(Status.VALID);

      rig.rows("wrong", "", 1, rows);
      rig.manifest(
          "wrong",
          Map.of("", 3),
          total("price", "0.31"),
          total("weight", "0.3000001"),
          total("nothing", "1"));
      assertThat(rig.report().counts())
          .map(Count::field)
          .containsExactlyInAnyOrder("price", "weight", "nothing");
    }
  }

  @Test
  void listsWhatARunWaitsForAndRejectsItAtTheDeadline() {
    try (ValidatorRig rig = new ValidatorRig(AMOUNTS)) {
      rig.rows("r", "", 1, List.of(ROW));
      rig.rows("r", "", 3, List.of(ROW, ROW));
      rig.manifest("r", Map.of("", 9));

      rig.watermark(Duration.ofMinutes(59));
      assertThat(rig.report().waitingFor()).containsExactly("events: seq 2, 5-9 missing");
      rig.watermark(Duration.ofMinutes(60));
      assertThat(rig.reports()).isEmpty();
      rig.watermark(Duration.ofMinutes(61));
      assertThat(rig.report().diagnostics())
          .map(Diagnostic::code)
          .containsExactly(Code.DEADLINE, Code.MISSING_ROWS);

      rig.rows("r", "", 2, List.of(ROW));
      rig.rows("r", "", 5, List.of(ROW));
      assertThat(rig.report().has(Code.LATE_EVENTS)).isTrue();
    }
  }

  @Test
  void aManifestThatCameTooLateDoesNotCountThoughNoWatermarkCameBetween() {
    try (ValidatorRig rig = new ValidatorRig(AMOUNTS)) {
      rig.rows("r", "", 1, List.of(ROW));
      rig.at(Duration.ofHours(3));
      rig.manifest("r", Map.of("", 1));
      rig.watermark(Duration.ofHours(3));

      assertThat(rig.report().has(Code.DEADLINE)).isTrue();
    }
  }

  @Test
  void numbersThatAddUpToMoreThanADoubleHoldsAreOnlyAWrongTotal() {
    try (ValidatorRig rig = new ValidatorRig(AMOUNTS)) {
      rig.rows(
          "r",
          "",
          1,
          Stream.of("1.7976931348623157e308", "9e291", "9e291")
              .map(weight -> List.<Object>of(1, "0", weight))
              .toList());
      rig.manifest("r", Map.of("", 3), total("weight", "1"));

      assertThat(rig.report().has(Code.CONTROL_TOTAL)).isTrue();
    }
  }

  @Test
  void anAttemptThatWasRejectedIsStillJudgedWhenItComesWholeSinceTheLedgerMayKnowBetter() {
    try (ValidatorRig rig = new ValidatorRig(AMOUNTS)) {
      rig.rows("r", "", 2, List.of(ROW));
      rig.watermark(Duration.ofMinutes(61));
      assertThat(rig.report().has(Code.DEADLINE)).isTrue();

      rig.rows("r", "", 1, List.of(ROW, ROW));
      rig.manifest("r", Map.of("", 2));

      assertThat(rig.reports()).map(Report::status).containsExactly(Status.FAILED, Status.VALID);
    }
  }

  @Test
  void refusesARunAsSoonAsItIsOverCapacity() {
    try (ValidatorRig rig = new ValidatorRig(AMOUNTS + "capacity: {maxRows: 2, maxOpenRuns: 1}")) {
      rig.rows("first", "", 1, List.of(ROW, ROW));
      assertThat(rig.reports()).isEmpty();
      rig.rows("second", "", 1, List.of(ROW));
      assertThat(rig.report().diagnostics().getFirst().message()).contains("maxOpenRuns");
      rig.rows("first", "", 3, List.of(ROW));
      assertThat(rig.report().diagnostics().getFirst().message()).contains("maxRows");
    }
  }

  @Test
  void aLateDeliveryMeetsNeitherItsSlotNorTheNextButAnEarlyOneCounts() {
    try (ValidatorRig rig =
        new ValidatorRig(AMOUNTS + "schedule: {cron: '0 6 * * *', zone: UTC, within: 30m}")) {
      rig.watermark(Duration.ofMinutes(90));
      assertThat(rig.reports()).isEmpty();
      rig.watermark(Duration.ofMinutes(91));
      assertThat(rig.report().run()).isEqualTo("missing-2026-02-11T06:00:00Z");
      rig.manifest("late", Map.of("", 0));
      assertThat(rig.report().status()).isEqualTo(Status.VALID);

      rig.watermark(Duration.ofHours(47));
      assertThat(rig.report().run()).isEqualTo("missing-2026-02-12T06:00:00Z");
      rig.manifest("early", Map.of("", 0));
      rig.watermark(Duration.ofHours(50));
      assertThat(rig.report().run()).isEqualTo("early");
    }
  }

  private static ControlTotal total(String field, String total) {
    return new ControlTotal(null, null, field, new BigDecimal(total));
  }
}
