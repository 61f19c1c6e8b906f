package dev.ferry.console.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Schedule;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import dev.ferry.report.TargetStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunIndexTest {
  private static final Instant NOON = Instant.parse("2026-02-11T12:00:00Z");

  private RunIndex index = new RunIndex();
  private long offset;

  @Test
  void pagesThroughEveryReportOnceWhileNewOnesArrive() {
    for (int i = 0; i < 25; i++) {
      decide(report("feed" + i % 3, "r" + i, Status.ACCEPTED));
    }
    index.addOpen(report("feed0", "open", Status.OPEN).build());

    List<String> seen = new ArrayList<>();
    List<Summary> page = index.list(new Query(null, null, Set.of(), null, null, null, 4));
    while (!page.isEmpty()) {
      page.forEach(report -> seen.add(report.run()));
      ReportId last = ReportId.parse(page.getLast().id().toString()).orElseThrow();
      decide(report("feed1", "newer", Status.ACCEPTED));
      page = index.list(new Query(null, null, Set.of(), null, null, last, 4));
    }

    assertThat(seen).hasSize(26).doesNotHaveDuplicates().startsWith("open", "r24").endsWith("r0");
  }

  @Test
  void filtersByFeedStatusCodeAndText() {
    decide(report("a", "r1", Status.ACCEPTED));
    decide(rejected("a", "r2", Code.TYPE));
    decide(rejected("b", "r3", Code.REQUIRED));

    assertThat(runs(new Query("a", null, Set.of(), null, null, null, 9)))
        .containsExactly("r2", "r1");
    assertThat(runs(new Query(null, null, Set.of(Status.REJECTED), null, null, null, 9)))
        .containsExactly("r3", "r2");
    assertThat(runs(new Query(null, null, Set.of(), Code.TYPE, null, null, 9)))
        .containsExactly("r2");
    assertThat(runs(new Query(null, null, Set.of(), null, "PRICE", null, 9)))
        .containsExactly("r3", "r2");
  }

  @Test
  void anAcceptedRunStandsWhateverIsSentAfterItUntilItIsRetracted() {
    decide(rejected("a", "r", Code.TYPE));
    assertThat(standing()).isEqualTo(Status.REJECTED);
    index.addOpen(report("a", "r", Status.OPEN).build());
    assertThat(standing()).isEqualTo(Status.OPEN);
    decide(report("a", "r", Status.ACCEPTED));
    decide(rejected("a", "r", Code.RUN_CONFLICT));
    assertThat(standing()).isEqualTo(Status.ACCEPTED);
    decide(report("a", "r", Status.RETRACTED));
    assertThat(standing()).isEqualTo(Status.RETRACTED);
  }

  @Test
  void anUnansweredUploadIsOpenOnlyUntilItsOutcomeInEitherOrder() {
    Report open = report("a", "r", Status.OPEN).origin(Origin.FILE).build();
    index.addUnanswered(open);
    assertThat(index.stateOf("a").openRuns()).isOne();
    decide(open.toBuilder().status(Status.ACCEPTED));
    assertThat(index.stateOf("a").openRuns()).isZero();
    index.addUnanswered(open);
    assertThat(index.stateOf("a").openRuns()).isZero();
  }

  @Test
  void whenFullForgetsTheBusiestFeedsOldestButKeepsCounting() {
    index = new RunIndex(10);
    decide(report("quiet", "only", Status.ACCEPTED));
    for (int i = 0; i < 50; i++) {
      decide(report("busy", "r" + i, Status.ACCEPTED));
    }

    assertThat(runs(new Query(null, null, Set.of(), null, null, null, 99)))
        .hasSize(10)
        .startsWith("r49")
        .endsWith("r41", "only");
    assertThat(index.stateOf("busy").runs()).containsEntry(Status.ACCEPTED, 50L);
  }

  @Test
  void aFeedIsLateFromAMissedSlotUntilARunIsAccepted() {
    decide(rejected("a", "missing", Code.RUN_MISSING));
    decide(rejected("a", "r", Code.TYPE));
    assertThat(index.stateOf("a").late()).isTrue();
    decide(report("a", "r", Status.ACCEPTED));
    assertThat(index.stateOf("a").late()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "10T12:05, 11T11:00, 11T12:00",
    "10T12:05, 11T12:20, 11T12:00",
    "10T12:05, 11T12:40, 12T12:00",
    "11T12:05, 11T12:20, 12T12:00",
    "11T10:00, 11T11:00, 12T12:00"
  })
  void theNextDeliveryIsTheFirstSlotThatHasNone(String received, String now, String due) {
    Schedule daily =
        FeedLoader.parse(
                "{name: a, fields: [{name: id, type: string}], schedule: {cron: '0 12 * * *', zone: UTC, within: 30m}}",
                "a.yaml")
            .schedule();
    decide(report("a", "r", Status.ACCEPTED).receivedAt(inFebruary(received)));

    assertThat(index.stateOf("a").nextDue(daily, inFebruary(now))).contains(inFebruary(due));
  }

  @Test
  void aStoppedTargetFallsBehindThoughItLastSaidThatItWasCurrent() {
    decide(report("a", "r", Status.ACCEPTED).sequence(5L));
    var status = new TargetStatus("a", "db", TargetStatus.State.CURRENT, 3, 3, null, 0, NOON);

    assertThat(TargetLag.of("db", index.stateOf("a").sequence(), status))
        .isEqualTo(new TargetLag("db", "waiting", 3, 2, null));
  }

  private static Instant inFebruary(String dayAndTime) {
    return Instant.parse("2026-02-" + dayAndTime + ":00Z");
  }

  private Status standing() {
    return Summary.standing(index.list(Query.ofRun("a", "r"))).orElseThrow().status();
  }

  private List<String> runs(Query query) {
    return index.list(query).stream().map(Summary::run).toList();
  }

  private void decide(ReportBuilder report) {
    // Two reports in each millisecond, so that ties are met too.
    long millis = NOON.toEpochMilli() + offset / 2;
    index.addOutcome(new ReportId(millis, ReportId.Shelf.LEDGER, 0, offset++), report.build());
  }

  private ReportBuilder report(String feed, String run, Status status) {
    return Report.builder(feed, run, "a" + offset, status).receivedAt(NOON);
  }

  private ReportBuilder rejected(String feed, String run, Code code) {
    return report(feed, run, Status.REJECTED)
        .findings(Findings.of(Diagnostic.of(Step.VALIDATE, code, "wrong").inField("unit_price")));
  }
}
