package dev.ferry.intake.pulls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Schedule;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlotsTest {

  private static Schedule schedule(String cron) {
    String feed =
        "{name: f, fields: [{name: a, type: string}], schedule: {cron: '%s', zone: Europe/Berlin, within: 30m}}"
            .formatted(cron);
    return FeedLoader.parse(feed, "f").schedule();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          # answered,           now,                  due
          ,                     2026-02-11T04:59:59Z,
          ,                     2026-02-11T05:00:00Z, 2026-02-11T05:00:00Z
          ,                     2026-02-11T05:29:00Z, 2026-02-11T05:00:00Z
          ,                     2026-02-11T05:31:00Z,
          2026-02-11T05:00:00Z, 2026-02-11T05:01:00Z,
          2026-02-11T05:00:00Z, 2026-02-11T04:00:00Z,
          2026-02-11T05:00:00Z, 2026-02-12T20:00:00Z, 2026-02-12T05:00:00Z
          2020-02-11T05:00:00Z, 2026-02-12T04:59:00Z, 2026-02-11T05:00:00Z
          """)
  void onlyTheLatestUnansweredSlotIsDue(Instant answered, Instant now, Instant due) {
    assertThat(Slots.due(schedule("0 6 * * *"), answered, now)).isEqualTo(Optional.ofNullable(due));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-03-28T00:00:00Z", "2026-10-24T00:00:00Z"})
  void pullsOnceADayWhenTheClocksChange(Instant start) {
    Schedule schedule = schedule("30 2 * * *");
    List<Instant> pulled = new ArrayList<>();
    Instant answered = null;
    for (int minute = 0; minute < 3 * 24 * 60; minute += 10) {
      Optional<Instant> due = Slots.due(schedule, answered, start.plusSeconds(60L * minute));
      due.ifPresent(pulled::add);
      answered = due.orElse(answered);
    }
    assertThat(pulled)
        .map(slot -> LocalDate.ofInstant(slot, schedule.zone()))
        .hasSize(3)
        .doesNotHaveDuplicates();
  }

  @Test
  void aSlotIsAnsweredByItsOwnPullUnlessThatWasCutOff() {
    Instant slot = Instant.parse("2026-02-11T05:00:00Z");
    assertThat(Slots.answeredBy(report(Slots.runOf(slot), slot, Code.SOURCE))).contains(slot);
    assertThat(Slots.answeredBy(report(Slots.runOf(slot), slot, Code.DEADLINE))).isEmpty();
    assertThat(Slots.answeredBy(report(Slots.runOf(slot), slot.minusSeconds(1), Code.SOURCE)))
        .isEmpty();
    Report duplicate =
        Report.builder("f", Slots.runOf(slot), "1", Status.DUPLICATE)
            .origin(Origin.PULL)
            .receivedAt(slot)
            .build();
    assertThat(Slots.answeredBy(duplicate)).contains(slot);
    assertThat(Slots.answeredBy(report("by-hand", slot, Code.SOURCE))).isEmpty();
  }

  private static Report report(String run, Instant receivedAt, Code code) {
    return Report.builder("f", run, "1", Status.REJECTED)
        .origin(Origin.PULL)
        .receivedAt(receivedAt)
        .findings(Findings.of(Diagnostic.of(Step.INTAKE, code, "failed")))
        .build();
  }
}
