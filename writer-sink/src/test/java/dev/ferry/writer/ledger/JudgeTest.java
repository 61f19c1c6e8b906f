package dev.ferry.writer.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.report.Code;
import dev.ferry.report.Mode;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import dev.ferry.state.MemoryStore;
import dev.ferry.wire.Alerts;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Message.Retraction;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.Submission;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class JudgeTest {
  private static final Instant NOON = Instant.parse("2026-02-11T12:00:00Z");
  private static final Submission NAMED = Submission.by(null);
  private static final Submission UNNAMED =
      new Submission(null, null, null, null, true, false, null);
  private static final Feed FEED =
      FeedLoader.parse("name: stock\nfields: [{name: id}]\n", "stock.yaml");

  private final Ledger ledger = new Ledger(new MemoryStore());
  private final Judge judge = new Judge(ledger, FeedVersions.of(FEED));
  private Mode mode = Mode.APPEND;
  private int attempts;

  @Test
  void unnamedBytesOfAnEarlierRunAreStaleUnlessTheFeedOnlyAppends() {
    send(run("monday", "a"), UNNAMED);
    send(run("tuesday", "b"), UNNAMED);
    assertThat(send(run("monday", "a"), UNNAMED).status()).isEqualTo(Status.DUPLICATE);

    mode = Mode.UPSERT;
    assertThat(send(run("tuesday", "b"), UNNAMED).status()).isEqualTo(Status.DUPLICATE);
    assertThat(send(run("monday", "a"), UNNAMED).has(Code.STALE_RUN)).isTrue();
    assertThat(send(run("revert", "a"), NAMED).sequence()).isEqualTo(3);
    assertThat(send(run("monday", "a"), UNNAMED).duplicateOf()).isEqualTo("revert");
  }

  @Test
  void aSnapshotMustBeNoOlderAndNotUnderHalfTheSize() {
    mode = Mode.REPLACE;
    send(run("first", "a").asOf(NOON).rows(100), NAMED);

    assertThat(
            send(run("older", "b").asOf(NOON.minusSeconds(1)).rows(100), NAMED).has(Code.STALE_RUN))
        .isTrue();
    assertThat(send(run("small", "c").rows(49), NAMED).has(Code.CAPACITY)).isTrue();
    assertThat(send(run("half", "d").rows(50), NAMED).status()).isEqualTo(Status.ACCEPTED);
    Submission allowed = new Submission(null, null, null, null, false, true, null);
    assertThat(send(run("tiny", "e").rows(1), allowed).status()).isEqualTo(Status.ACCEPTED);
  }

  @Test
  void aCorrectionTakesThePlaceOfItsRunAndARetractionUncoversTheOneBefore() {
    mode = Mode.REPLACE;
    send(run("monday", "a").rows(10), NAMED);
    send(run("tuesday", "b").rows(1000), NAMED);

    assertThat(send(run("fix", "c").rows(12).supersedes("monday"), NAMED).sequence()).isEqualTo(3);
    assertThat(ledger.latest("stock").map(AcceptedRun::run)).contains("tuesday");
    assertThat(retract("tuesday").sequence()).isEqualTo(4);
    assertThat(ledger.latest("stock").map(AcceptedRun::run)).contains("fix");
  }

  @Test
  void onlyARunOfTheHistoryCanBeCorrectedOrRetracted() {
    send(run("monday", "a"), NAMED);
    retract("monday");

    assertThat(retract("monday").diagnostics().getFirst().message()).endsWith("it was retracted");
    assertThat(retract("never").diagnostics().getFirst().message())
        .endsWith("it was never accepted");
    assertThat(send(run("fix", "b").supersedes("monday"), NAMED).has(Code.RUN_CONFLICT)).isTrue();
    assertThat(send(run("monday", "a"), NAMED).notes())
        .singleElement()
        .asString()
        .contains("was retracted");
  }

  @Test
  void aCorrectionThatWouldPublishNothingIsNotCalledADuplicate() {
    send(run("monday", "a"), NAMED);
    send(run("tuesday", "b"), NAMED);

    assertThat(send(run("derived", "a").supersedes("tuesday"), UNNAMED).has(Code.RUN_CONFLICT))
        .isTrue();
  }

  @Test
  void eventsAreLateOnlyIfTheirAttemptWasRejected() {
    Report accepted = send(run("monday", "a"), NAMED);
    Report rejected = send(run("monday", "b"), NAMED);

    assertThat(judge.isFalseAlarm(lateEventsFor(accepted))).isTrue();
    assertThat(judge.isFalseAlarm(lateEventsFor(rejected))).isFalse();
  }

  private static Verdict lateEventsFor(Report report) {
    return Verdict.of(Alerts.lateEvents(Verdict.of(report).attempt(), null));
  }

  @Test
  void aPullThatStartedFromAnOldCursorIsRefused() {
    assertThat(send(run("first", "a"), moving(null, "10")).cursor()).isEqualTo("10");

    assertThat(send(run("zombie", "b"), moving(null, "5")).has(Code.STALE_RUN)).isTrue();
    assertThat(send(run("second", "c"), moving("10", "20")).cursor()).isEqualTo("20");
  }

  private static Submission moving(String expected, String next) {
    return new Submission(
        null, null, null, null, false, false, new Submission.CursorMove(expected, next));
  }

  private ReportBuilder run(String run, String digest) {
    return Report.builder("stock", run, "attempt" + ++attempts, Status.VALID)
        .feedVersion(FEED.version())
        .origin(Origin.FILE)
        .mode(mode)
        .digest(digest)
        .receivedAt(NOON.plusSeconds(attempts));
  }

  private Report send(ReportBuilder valid, Submission submission) {
    return recorded(
        judge.decide(new Verdict(valid.build(), 1, false, false, submission), Optional::empty));
  }

  private Report retract(String run) {
    return recorded(
        judge.decide(
            new Retraction(
                new Attempt("stock", run, "attempt" + ++attempts), "wrong", null, NOON)));
  }

  private Report recorded(Optional<Report> report) {
    ledger.record(report.orElseThrow(), attempts);
    return report.get();
  }
}
