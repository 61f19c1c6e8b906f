package dev.ferry.system.pulls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.cli.pipeline.StageName;
import dev.ferry.cluster.Futures;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.RunSender;
import dev.ferry.intake.pulls.PullRequest;
import dev.ferry.intake.pulls.Puller;
import dev.ferry.report.Code;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.system.FerryProcess;
import dev.ferry.system.TestPipeline;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.MessageCodec;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Stops Ferry at each step of an incremental pull, while the source goes on changing. */
class InterruptedPullIT {
  private static TestPipeline pipeline;

  private final OrdersApi api = new OrdersApi();
  private final String feed = "orders-" + UUID.randomUUID();
  private Feed deployed;

  @BeforeAll
  static void start() {
    pipeline = TestPipeline.started();
  }

  @AfterAll
  static void stop() {
    pipeline.close();
  }

  @BeforeEach
  void pullOnce() {
    deployed = pipeline.deploy(api.feed(feed, true, 0));
    api.add(15);
    pipeline.ferry("pull", feed).succeeded();
    api.add(300);
  }

  @AfterEach
  void theNextPullLeavesNoRowOut() {
    try (api) {
      api.add(7);
      Report next = pipeline.ferry("pull", feed, "--json").succeeded().report();
      assertThat(next.cursor()).isEqualTo(api.newestVersion());
      Published.awaitKeys(pipeline, feed, api.ids());
    }
  }

  private RunInput pull(String run) {
    Environment none = new Environment(Map.of());
    return new Puller(deployed, pipeline.cluster(), pipeline.admin(), none, pipeline.folder())
        .prepare(new PullRequest(run, true, null, null, false));
  }

  @Test
  void killedBetweenTwoPages() throws Exception {
    CompletableFuture<Void> reading = api.hangAt(3);
    try (FerryProcess ferry = pipeline.process(Map.of(), "pull", feed)) {
      reading.get(3, TimeUnit.MINUTES);
      ferry.kill();
    }
    assertThat(pipeline.folder().resolve("data/scratch")).isEmptyDirectory();
  }

  @Test
  void stoppedAfterItsRowsAndBeforeItsSeal() {
    Envelope envelope =
        new Envelope(Attempt.fresh(feed, "cut"), deployed.version(), Origin.PULL, Instant.now());
    try (var producer = pipeline.cluster().producer(Map.of())) {
      String topic = pipeline.topics().intake();
      pull("cut")
          .read(
              envelope,
              chunk ->
                  Futures.await(
                      producer.send(
                          new ProducerRecord<>(
                              topic, feed.getBytes(UTF_8), MessageCodec.encode(chunk)))));
    }
    assertThat(pipeline.ledger(feed)).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"NORMALIZER", "VALIDATOR", "WRITER"})
  void stoppedAfterItsSealWhileASecondPullStartsFromTheOldCursor(StageName stage) {
    pipeline.stop(stage);
    try (RunSender sender = new RunSender(pipeline.cluster(), Clock.systemUTC())) {
      sender.send(deployed, pull("first"));
      api.add(20);
      sender.send(deployed, pull("second"));
    }
    pipeline.start(stage);

    assertThat(Stream.of("first", "second").map(run -> pipeline.awaitOutcome(feed, run)))
        .map(report -> report.has(Code.STALE_RUN) ? "stale" : report.status().toString())
        .containsExactlyInAnyOrder("accepted", "stale");
  }

  @Test
  void killedWhileItsRowsAreBeingPublished() {
    api.add(8_000);
    pipeline.stop(StageName.WRITER);
    try (RunSender sender = new RunSender(pipeline.cluster(), Clock.systemUTC())) {
      sender.send(deployed, pull("large"));
    }
    long before = outputEnd();
    try (FerryProcess writer =
        pipeline.process(Map.of(), "serve", "--stages", "writer", "--port", 0)) {
      await()
          .atMost(Duration.ofMinutes(3))
          .pollInterval(Duration.ofMillis(2))
          .until(() -> outputEnd() > before + 100);
      writer.kill();
    }
    pipeline.start(StageName.WRITER);

    assertThat(pipeline.awaitOutcome(feed, "large").cursor()).isEqualTo(api.newestVersion());
    assertThat(pipeline.ledger(feed)).hasSize(2);
  }

  @Test
  void aScheduledPullThatIsKilledIsPulledAgain() throws Exception {
    pipeline.stop(StageName.INTAKE);
    ZonedDateTime slot = Instant.now().truncatedTo(ChronoUnit.MINUTES).atZone(ZoneOffset.UTC);
    pipeline.deploy(
        api.feed(feed, true, 0)
            + "schedule: {cron: '%d %d * * *', within: 1h}"
                .formatted(slot.getMinute(), slot.getHour()));
    CompletableFuture<Void> reading = api.hangAt(2);
    try (FerryProcess intake =
        pipeline.process(Map.of(), "serve", "--stages", "intake", "--port", 0)) {
      reading.get(3, TimeUnit.MINUTES);
      intake.kill();
    }
    pipeline.start(StageName.INTAKE);

    assertThat(pipeline.awaitOutcome(feed, slot.toInstant().toString()).cursor())
        .isEqualTo(api.newestVersion());
  }

  /** The records in the output topic, committed or not. */
  private long outputEnd() {
    String topic = pipeline.topics().accepted(feed, "");
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    Futures.await(pipeline.admin().describeTopics(List.of(topic)).allTopicNames())
        .get(topic)
        .partitions()
        .forEach(
            info -> ends.put(new TopicPartition(topic, info.partition()), OffsetSpec.latest()));
    return Futures.await(pipeline.admin().listOffsets(ends).all()).values().stream()
        .mapToLong(ListOffsetsResult.ListOffsetsResultInfo::offset)
        .sum();
  }
}
