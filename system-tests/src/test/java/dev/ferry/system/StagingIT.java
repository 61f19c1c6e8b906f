package dev.ferry.system;

import static java.util.stream.Collectors.joining;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;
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
import dev.ferry.wire.Message;
import dev.ferry.wire.MessageCodec;
import dev.ferry.wire.Submission;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A large run's values wait in the normalized topic, which must keep them just long enough. */
class StagingIT {
  private static final int ROWS = 30_000;
  private static final String NOTE = "n".repeat(100);
  private static final String FEED =
      "name: large\nfields: [{name: id, type: integer}, {name: note}]\nprimaryKey: id\n";

  private final TestPipeline pipeline =
      new TestPipeline().start(StageName.NORMALIZER, StageName.VALIDATOR);

  @AfterEach
  void stop() {
    pipeline.close();
  }

  @Test
  void valuesOutlastAPurgeWhileTheWriterIsDownAndGoOnceTheyArePublished() {
    validate(pipeline.deploy(FEED));
    assertThat(bytesIn(pipeline.topics().validated()))
        .isLessThan(bytesIn(pipeline.topics().normalized()) / 4);
    purgeNormalized();

    pipeline.start(StageName.WRITER);

    assertThat(pipeline.awaitOutcome("large", "first").status()).isEqualTo(Status.ACCEPTED);
    assertRowsRead("{\"id\":%1$s,\"note\":\"%2$s%1$s\"}");
    await().atMost(TestPipeline.PATIENCE).until(() -> bytesIn(pipeline.topics().normalized()) == 0);
    assertThat(pipeline.run("large", csv(ROWS + 1)).status()).isEqualTo(Status.ACCEPTED);
  }

  @Test
  void aRunWhoseValuesWereDeletedIsRejectedBeforeAnyRowIsSent() {
    validate(pipeline.deploy(FEED));
    deleteFirstTypedChunk();

    pipeline.start(StageName.WRITER);

    Report report = pipeline.awaitOutcome("large", "first");
    assertThat(report.status()).isEqualTo(Status.REJECTED);
    assertThat(report.has(Code.STAGING_LOST)).isTrue();
    assertThat(pipeline.records(pipeline.topics().accepted("large", ""), READ_UNCOMMITTED))
        .isEmpty();
    assertThat(pipeline.run("large", csv(ROWS)).status()).isEqualTo(Status.ACCEPTED);
  }

  @Test
  void transformedValuesAreStagedThemselves() {
    validate(pipeline.deploy(FEED + "transform: {drop: [note], add: [{name: n, value: note}]}"));
    deleteFirstTypedChunk();

    pipeline.start(StageName.WRITER);

    assertThat(pipeline.awaitOutcome("large", "first").status()).isEqualTo(Status.ACCEPTED);
    assertRowsRead("{\"id\":%1$s,\"n\":\"%2$s%1$s\"}");
  }

  @Test
  void keysThatOutgrowTheirRowsPointFromSeveralChunksIntoOne() {
    pipeline.deploy("name: large\nfields: [{name: id, type: datetime}]\nprimaryKey: id\n");
    pipeline.start(StageName.WRITER);
    List<String> days =
        IntStream.range(0, 200_000).mapToObj(day -> LocalDate.ofEpochDay(day).toString()).toList();

    pipeline.run("large", "id\n" + String.join("\n", days));

    assertThat(pipeline.ferry("read", "large").out().lines().toList())
        .isEqualTo(days.stream().map(day -> "{\"id\":\"" + day + "T00:00:00Z\"}").toList());
  }

  private void validate(Feed feed) {
    Path file = pipeline.file("large.csv", csv(ROWS));
    var options = new Delivery.Options("first", null, Submission.by(null));
    try (RunSender sender = new RunSender(pipeline.cluster(), Clock.systemUTC());
        Delivery delivery = Delivery.of(feed, List.of(file), options)) {
      sender.send(feed, delivery);
    }
    await()
        .atMost(TestPipeline.PATIENCE)
        .until(() ->
            pipeline.records(pipeline.topics().validated(), READ_COMMITTED).stream()
                .anyMatch(it -> MessageCodec.decode(it.value()) instanceof Message.Verdict));
  }

  private static String csv(int rows) {
    return IntStream.rangeClosed(1, rows)
        .mapToObj(id -> id + "," + NOTE + id + "\n")
        .collect(joining("", "id,note\n", ""));
  }

  private void assertRowsRead(String format) {
    assertThat(pipeline.ferry("read", "large").out().lines().toList())
        .isEqualTo(
            IntStream.rangeClosed(1, ROWS).mapToObj(id -> format.formatted(id, NOTE)).toList());
  }

  /** A stage purges as it stops. */
  private void purgeNormalized() {
    pipeline.stop(StageName.VALIDATOR);
    pipeline.start(StageName.VALIDATOR);
  }

  private void deleteFirstTypedChunk() {
    var partition =
        new TopicPartition(
            pipeline.topics().normalized(), Topics.partitionOf("large", TestPipeline.PARTITIONS));
    var firstChunk = Map.of(partition, RecordsToDelete.beforeOffset(1));
    Futures.await(pipeline.admin().deleteRecords(firstChunk).all());
  }

  private long bytesIn(String topic) {
    return pipeline.records(topic, READ_COMMITTED).stream()
        .mapToLong(record -> record.value().length)
        .sum();
  }
}
