package dev.ferry.system.pulls;

import static dev.ferry.cli.pipeline.StageName.INTAKE;
import static dev.ferry.cli.pipeline.StageName.NORMALIZER;
import static dev.ferry.cli.pipeline.StageName.VALIDATOR;
import static dev.ferry.cli.pipeline.StageName.WRITER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.cli.pipeline.StageName;
import dev.ferry.cli.pipeline.Stages;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunSender;
import dev.ferry.report.Code;
import dev.ferry.report.Origin;
import dev.ferry.report.Status;
import dev.ferry.system.TestPipeline;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Daily slots on a clock that the test moves. Slot 1 is now, since the broker stamps events with
 * the real time. A later slot's report shows that all before it have been judged.
 */
class ScheduleIT {
  private static final StageName[] STAGES = {INTAKE, NORMALIZER, VALIDATOR, WRITER};

  private final Instant today = Instant.now().truncatedTo(ChronoUnit.MINUTES);
  private volatile Duration ahead = Duration.ofDays(-1).minusMinutes(30);
  private final Clock clock =
      ((InstantSource) () -> Instant.now().plus(ahead)).withZone(ZoneOffset.UTC);
  private final TestPipeline pipeline = new TestPipeline(clock).start(STAGES);

  @AfterEach
  void stop() {
    pipeline.close();
  }

  private Instant slot(int day) {
    return today.plus(Duration.ofDays(day - 1));
  }

  private void moveTo(int day, int minutesAfterSlot) {
    ahead = Duration.between(Instant.now(), slot(day)).plusMinutes(minutesAfterSlot);
  }

  private String schedule() {
    ZonedDateTime time = today.atZone(ZoneOffset.UTC);
    return "schedule: {cron: '%d %d * * *', within: 30m}"
        .formatted(time.getMinute(), time.getHour());
  }

  /** A feed whose slot 0 has had its delivery. */
  private Feed deployAndDeliver(String name) {
    Feed feed =
        pipeline.deploy(
            "{name: %s, fields: [{name: id, type: integer}], %s}".formatted(name, schedule()));
    deliver(feed, "day-0");
    pipeline.awaitOutcome(name, "day-0");
    return feed;
  }

  private void deliver(Feed feed, String run) {
    try (RunSender sender = new RunSender(pipeline.cluster(), clock)) {
      sender.send(feed, new NumberedRows(run, Origin.FILE, 1, () -> {}));
    }
  }

  private List<Integer> missingDays(String feed) {
    return pipeline.rejections(feed).stream()
        .filter(report -> report.has(Code.RUN_MISSING))
        .map(report -> (int) Duration.between(slot(0), report.deadline()).toDays())
        .toList();
  }

  private void awaitMissing(String feed, int day) {
    await().atMost(TestPipeline.PATIENCE).until(() -> missingDays(feed).contains(day));
  }

  @Test
  void anAbsentDeliveryIsReportedOnceAlsoAcrossARestart() {
    deployAndDeliver("ids");
    moveTo(1, 31);
    awaitMissing("ids", 1);

    pipeline.stop(STAGES);
    moveTo(2, 31);
    pipeline.start(STAGES);
    awaitMissing("ids", 2);

    moveTo(3, 31);
    awaitMissing("ids", 3);
    assertThat(missingDays("ids")).containsExactly(1, 2, 3);
  }

  @Test
  void aDeliveryThatWaitsInABacklogIsNotMissing() {
    Feed files = deployAndDeliver("files");
    deployAndDeliver("events");
    pipeline.stop(INTAKE, NORMALIZER);
    moveTo(1, 10);
    deliver(files, "day-1");
    Events.row(pipeline, "events", "day-1");
    Events.manifest(pipeline, "events", "day-1");

    moveTo(2, 31);
    pipeline.start(INTAKE).start(NORMALIZER);

    for (String feed : List.of("files", "events")) {
      assertThat(pipeline.awaitOutcome(feed, "day-1").status()).isEqualTo(Status.ACCEPTED);
      awaitMissing(feed, 2);
      assertThat(missingDays(feed)).containsExactly(2);
    }
  }

  @Test
  void twoIntakesAndTheirRestartsPullEachSlotOnce() {
    try (OrdersApi api = new OrdersApi();
        Stages second = new Stages()) {
      pipeline.deploy(api.feed("orders", true, 0) + schedule());
      second.start(Set.of(INTAKE), true, pipeline.context("second"), pipeline.feeds());
      await().atMost(TestPipeline.PATIENCE).until(second::areReady);
      api.add(15);
      moveTo(0, 1);
      pipeline.awaitOutcome("orders", slot(0).toString());

      second.close();
      pipeline.stop(INTAKE);
      pipeline.start(INTAKE);
      api.once(1, (exchange, page) -> exchange.sendResponseHeaders(500, -1));
      moveTo(1, 1);
      assertThat(pipeline.awaitOutcome("orders", slot(1).toString()).has(Code.SOURCE)).isTrue();

      pipeline.stop(INTAKE);
      api.add(15);
      moveTo(4, 1);
      pipeline.start(INTAKE);
      pipeline.awaitOutcome("orders", slot(4).toString());

      awaitMissing("orders", 3);
      assertThat(missingDays("orders")).containsExactly(2, 3);
      assertThat(api.pulls()).isEqualTo(3);
      Published.awaitKeys(pipeline, "orders", api.ids());
    }
  }

  @Test
  void anUnchangedSourceIsAppendedOnceAndItsDuplicateAnswersTheSlot() {
    try (OrdersApi api = new OrdersApi()) {
      api.add(15);
      pipeline.deploy(api.feed("log", false, 0).replace("upsert", "append") + schedule());
      moveTo(0, 1);
      pipeline.awaitOutcome("log", slot(0).toString());
      moveTo(1, 1);
      await().atMost(TestPipeline.PATIENCE).until(() -> pipeline.ledger("log").size() == 2);

      pipeline.stop(INTAKE);
      pipeline.start(INTAKE);
      api.add(1);
      moveTo(2, 1);
      pipeline.awaitOutcome("log", slot(2).toString());

      assertThat(pipeline.ledger("log"))
          .extracting(report -> report.run() + " " + report.status())
          .containsExactly(slot(0) + " accepted", slot(1) + " duplicate", slot(2) + " accepted");
      assertThat(api.pulls()).isEqualTo(3);
      pipeline.stop(INTAKE);
      moveTo(4, 1);
      pipeline.start(INTAKE);
      awaitMissing("log", 3);
      assertThat(missingDays("log")).containsExactly(3);
    }
  }
}
