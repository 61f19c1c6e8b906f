package dev.ferry.system;

import static java.util.stream.Collectors.joining;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.cli.pipeline.StageName;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.Topics;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunSender;
import dev.ferry.intake.delivery.Delivery;
import dev.ferry.report.Code;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.Submission;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the writer's transaction, fencing and ledger are there for. */
class WriterFaultsIT {
  private static final String FEED =
      "name: %s\nfields: [{name: id, type: integer}, {name: note, type: string}]\n";

  private final TestPipeline pipeline =
      new TestPipeline().start(StageName.NORMALIZER, StageName.VALIDATOR);

  @AfterEach
  void stop() {
    pipeline.close();
  }

  @Test
  void aWriterKilledInMidRunLeavesNothingAndItsSuccessorPublishesAllOnce() throws Exception {
    int rows = 400_000;
    Feed feed = pipeline.deploy(FEED.formatted("killed"));
    CompletableFuture<Void> sent = sendInBackground(feed, rows);

    try (FerryProcess writer =
        pipeline.process(Map.of(), "serve", "--stages", "writer", "--port", 0)) {
      awaitMidRun(feed);
      writer.kill();
    }
    try (FerryProcess writer =
        pipeline.process(Map.of(), "serve", "--stages", "writer", "--port", 0)) {
      writer.awaitReady();
      sent.get();
      assertPublishedOnce(feed, rows);
    }
  }

  @Test
  void aFrozenWriterThatWakesAfterItWasReplacedCommitsNothing() throws Exception {
    int rows = 400_000;
    Feed feed = pipeline.deploy(FEED.formatted("frozen"));
    CompletableFuture<Void> sent = sendInBackground(feed, rows);

    try (FerryProcess frozen =
        pipeline.process(Map.of(), "serve", "--stages", "writer", "--port", 0)) {
      awaitMidRun(feed);
      frozen.signal("STOP");
      pipeline.start(StageName.WRITER);
      sent.get(TestPipeline.PATIENCE.toSeconds(), TimeUnit.SECONDS);
      // Only fencing ends the frozen writer's transaction, which would hold up every reader.
      assertPublishedOnce(feed, rows);
      frozen.signal("CONT");
      pipeline.stop(StageName.WRITER);

      assertThat(pipeline.run("frozen", "id,note\n0,after\n").sequence()).isEqualTo(2);
      assertThat(pipeline.ledger("frozen")).hasSize(2);
      assertThat(pipeline.records(output(feed), READ_COMMITTED)).hasSize(rows + 1);
    }
  }

  @Test
  void aFeedThatCannotBePublishedIsParkedWhileOthersGoOn() {
    Feed stuck = pipeline.deploy(FEED.formatted("stuck"));
    String neighbour =
        IntStream.range(0, 100)
            .mapToObj(i -> "other" + i)
            .filter(name ->
                Topics.partitionOf(name, TestPipeline.PARTITIONS)
                    == Topics.partitionOf("stuck", TestPipeline.PARTITIONS))
            .findFirst()
            .orElseThrow();
    pipeline.deploy(FEED.formatted(neighbour));
    pipeline.start(StageName.WRITER);
    setCleanupPolicy(output(stuck), "compact"); // which refuses records that have no key

    Result parked =
        pipeline.ferry(
            "run",
            "stuck",
            pipeline.file("stuck.csv", "id,note\n1,a\n"),
            "--run-id",
            "r1",
            "--json");

    assertThat(parked.status()).isEqualTo(3);
    assertThat(parked.report().has(Code.PUBLISH_FAILED)).isTrue();
    assertThat(pipeline.run(neighbour, "id,note\n1,a\n").status()).isEqualTo(Status.ACCEPTED);
    assertThat(pipeline.problem()).get().asString().contains("stuck");

    setCleanupPolicy(output(stuck), "delete");
    pipeline.stop(StageName.WRITER);
    pipeline.start(StageName.WRITER);
    assertThat(pipeline.awaitOutcome("stuck", "r1").status()).isEqualTo(Status.ACCEPTED);
    assertThat(pipeline.ledger(neighbour)).hasSize(1);
  }

  private CompletableFuture<Void> sendInBackground(Feed feed, int rows) {
    String csv =
        IntStream.rangeClosed(1, rows)
            .mapToObj(id -> id + ",row " + id + "\n")
            .collect(joining("", "id,note\n", ""));
    Path file = pipeline.file("rows.csv", csv);
    return CompletableFuture.runAsync(
        () -> {
          try (RunSender sender = new RunSender(pipeline.cluster(), Clock.systemUTC());
              Delivery delivery =
                  Delivery.of(
                      feed,
                      List.of(file),
                      new Delivery.Options("big", null, Submission.by(null)))) {
            sender.send(feed, delivery).report().orTimeout(3, TimeUnit.MINUTES).join();
          }
        },
        task -> new Thread(task).start());
  }

  private void awaitMidRun(Feed feed) {
    TopicPartition partition = new TopicPartition(output(feed), 0);
    await()
        .atMost(TestPipeline.PATIENCE)
        .pollInterval(Duration.ofMillis(5))
        .until(() ->
            pipeline
                    .admin()
                    .listOffsets(Map.of(partition, OffsetSpec.latest()))
                    .partitionResult(partition)
                    .get()
                    .offset()
                > 100_000);
  }

  private void assertPublishedOnce(Feed feed, int rows) {
    assertThat(pipeline.ledger(feed.name())).map(Report::status).containsExactly(Status.ACCEPTED);
    await()
        .atMost(TestPipeline.PATIENCE)
        .untilAsserted(() ->
            assertThat(pipeline.records(output(feed), READ_COMMITTED).size()).isEqualTo(rows));
  }

  private void setCleanupPolicy(String topic, String policy) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    var change =
        new AlterConfigOp(new ConfigEntry("cleanup.policy", policy), AlterConfigOp.OpType.SET);
    Futures.await(
        pipeline.admin().incrementalAlterConfigs(Map.of(resource, List.of(change))).all());
  }

  private String output(Feed feed) {
    return pipeline.topics().accepted(feed.name(), "");
  }
}
