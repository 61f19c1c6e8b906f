package dev.ferry.system.pulls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.cluster.Topics;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunSender;
import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.system.TestPipeline;
import dev.ferry.wire.Message;
import dev.ferry.wire.MessageCodec;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapacityIT {
  private static TestPipeline pipeline;

  private final String feed = "ids-" + UUID.randomUUID();

  @BeforeAll
  static void start() {
    pipeline = TestPipeline.started();
  }

  @AfterAll
  static void stop() {
    pipeline.close();
  }

  private Feed deploy(String settings) {
    return pipeline.deploy(
        "{name: %s, fields: [{name: id, type: integer}], primaryKey: [id], %s}"
            .formatted(feed, settings));
  }

  private Report run(int rows, Object... options) {
    String ids =
        IntStream.rangeClosed(1, rows).mapToObj(id -> id + "\n").collect(Collectors.joining());
    return pipeline.run(feed, "id\n" + ids, options);
  }

  private static void assertRefused(Report report, String setting) {
    assertThat(report.status()).isEqualTo(Status.REJECTED);
    assertThat(report.counts()).map(Count::code).containsExactly(Code.CAPACITY);
    assertThat(report.diagnostics().getFirst().message()).contains(setting);
  }

  @Test
  void aFileMustBeWithinMinRowsAndMaxRows() {
    deploy("capacity: {minRows: 3, maxRows: 5}");
    assertRefused(run(2), "minRows");
    assertRefused(run(6), "maxRows");
    assertThat(List.of(run(3), run(5))).map(Report::status).containsOnly(Status.ACCEPTED);
  }

  @Test
  void aFileMustBeWithinMaxBytes() {
    deploy("capacity: {maxBytes: 9}");
    assertRefused(run(4), "maxBytes");
    assertThat(run(3).status()).isEqualTo(Status.ACCEPTED);
  }

  @Test
  void aSnapshotMayShrinkOnlySoMuchUnlessThatIsAllowed() {
    deploy("mode: replace");
    assertThat(run(10).status()).isEqualTo(Status.ACCEPTED);
    assertRefused(run(4), "maxShrink");
    assertThat(run(5).status()).isEqualTo(Status.ACCEPTED);
    assertThat(run(1, "--allow-shrink").status()).isEqualTo(Status.ACCEPTED);
  }

  @Test
  void aRunBeyondMaxOpenRunsIsRefusedUntilAnotherCloses() {
    deploy("capacity: {maxOpenRuns: 2}");
    Stream.of("a", "b", "c").forEach(run -> Events.row(pipeline, feed, run));
    assertRefused(pipeline.awaitOutcome(feed, "c"), "maxOpenRuns");

    Events.manifest(pipeline, feed, "a");
    assertThat(pipeline.awaitOutcome(feed, "a").status()).isEqualTo(Status.ACCEPTED);
    assertThat(run(2).status()).isEqualTo(Status.ACCEPTED);

    // An open run would keep all that is staged after it on its partition from being deleted.
    Events.manifest(pipeline, feed, "b");
    assertThat(pipeline.awaitOutcome(feed, "b").status()).isEqualTo(Status.ACCEPTED);
  }

  @ParameterizedTest
  @CsvSource({"maxRows, 100000", "maxBytes, 500kB"})
  void anOverloadedRunIsRefusedBeforeItEndsAndItsStagedRowsAreDeleted(
      String setting, String limit) {
    Feed deployed = deploy("capacity: {%s: %s}".formatted(setting, limit));
    Runnable refusedWhileOpen = () -> assertRefused(pipeline.awaitOutcome(feed, "big"), setting);

    try (RunSender sender = new RunSender(pipeline.cluster(), Clock.systemUTC())) {
      sender.send(deployed, new NumberedRows("big", Origin.PULL, 250_000, refusedWhileOpen));
    }

    assertThat(run(1).status()).isEqualTo(Status.ACCEPTED);
    assertThat(pipeline.ledger(feed)).hasSize(2);
    assertThat(Published.keys(pipeline, feed, IsolationLevel.READ_UNCOMMITTED)).hasSize(1);
    await()
        .atMost(TestPipeline.PATIENCE)
        .pollInterval(Duration.ofSeconds(1))
        .ignoreExceptionsInstanceOf(KafkaException.class)
        .until(() -> !holdsRowsOf("big"));
  }

  private boolean holdsRowsOf(String run) {
    Topics topics = pipeline.topics();
    return Stream.of(topics.intake(), topics.normalized(), topics.validated())
        .flatMap(topic -> pipeline.records(topic, IsolationLevel.READ_UNCOMMITTED).stream())
        .map(record -> MessageCodec.decode(record.value()))
        .anyMatch(message ->
            message instanceof Message.Chunk chunk && chunk.envelope().attempt().run().equals(run));
  }
}
