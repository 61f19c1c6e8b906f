package dev.ferry.system.deployment;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.stage.PartitionOwner;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StreamsStage;
import dev.ferry.state.StageCore;
import dev.ferry.system.TestPipeline;
import dev.ferry.wire.Message;
import dev.ferry.wire.MessageCodec;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Cluster;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A stage that is alive but leaves work undone says so, for as long as it does. */
class HealthIT {
  // Shortens the checks' patience, but not below the time between two of their looks at Kafka.
  private static final int CLOCK_SPEED = 7;

  private final Instant start = Instant.now();
  private final InstantSource fastClock =
      () -> start.plus(Duration.between(start, Instant.now()).multipliedBy(CLOCK_SPEED));
  private final TestPipeline pipeline = new TestPipeline(fastClock.withZone(ZoneOffset.UTC));
  private final String input = pipeline.topics().intake();
  private final CompletableFuture<Void> mended = new CompletableFuture<>();
  private final ConditionFactory patiently =
      await().dontCatchUncaughtExceptions().atMost(TestPipeline.PATIENCE);

  @AfterEach
  void stop() {
    pipeline.close();
  }

  @Test
  void aStageThatHangs() throws Exception {
    isUnhealthyUntilMended((message, out) -> mended.join(), "stayed at offset 0");
  }

  @Test
  void aStageThatFailsAgainAndAgain() throws Exception {
    StageCore failing =
        (message, out) -> {
          if (!mended.isDone()) {
            throw new IllegalStateException("out of order");
          }
        };
    isUnhealthyUntilMended(failing, "its last failure: out of order");
  }

  @Test
  void aPartitionWithNoOwner() {
    String group = pipeline.topics().name("owners");
    var settings =
        Map.<String, Object>of(
            "group.id", group, "partition.assignment.strategy", AssignsNothing.class.getName());
    try (var leader = pipeline.cluster().consumer(settings)) {
      ConditionFactory whileLeading =
          patiently
              .pollInSameThread()
              .conditionEvaluationListener(_ -> leader.poll(Duration.ofMillis(50)));
      leader.subscribe(List.of(input));
      whileLeading.until(() -> leader.groupMetadata().generationId() > 0);
      try (Stage stage =
          PartitionOwner.start(
              pipeline.context("a"), "owners", input, lease -> lease.pause(Duration.ofDays(1)))) {
        whileLeading.untilAsserted(
            () -> assertThat(stage.problem()).get().asString().contains("has had no owner"));
        leader.unsubscribe();
        patiently.until(() -> stage.problem().isEmpty());
      }
    }
  }

  public static final class AssignsNothing extends CooperativeStickyAssignor {
    @Override
    public GroupAssignment assign(Cluster metadata, GroupSubscription group) {
      return new GroupAssignment(
          group.groupSubscription().keySet().stream()
              .collect(toMap(member -> member, member -> new Assignment(List.of()))));
    }
  }

  private void isUnhealthyUntilMended(StageCore core, String detail) throws Exception {
    sendInput();
    String output = pipeline.topics().normalized();
    try (Stage stage =
        StreamsStage.start(pipeline.context("a"), "watched", input, output, store -> core)) {
      try {
        patiently.untilAsserted(() ->
            assertThat(stage.problem()).get().asString().contains(input + "-0 has input", detail));
      } finally {
        mended.complete(null);
      }
      patiently.until(() -> stage.problem().isEmpty());
    }
  }

  private void sendInput() throws Exception {
    byte[] message = MessageCodec.encode(new Message.Watermark(0, 1, Instant.EPOCH));
    try (var producer = pipeline.cluster().producer(Map.of())) {
      for (int i = 0; i < 5; i++) {
        producer.send(new ProducerRecord<>(input, 0, null, message)).get();
      }
    }
  }
}
