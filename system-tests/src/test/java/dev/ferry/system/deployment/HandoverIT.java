package dev.ferry.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ferry.stage.Lease;
import dev.ferry.stage.PartitionOwner;
import dev.ferry.system.TestPipeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A restarted instance gets its old partitions back with no rebalance, which must strand none. */
class HandoverIT {
  private static final String NAME = "owners";
  private static final Duration POLL = Duration.ofMillis(50);

  private final TestPipeline pipeline = new TestPipeline();
  private final List<PartitionOwner> owners = new ArrayList<>();
  private final List<Lease> leases = new CopyOnWriteArrayList<>();

  @AfterEach
  void stop() {
    owners.forEach(PartitionOwner::close);
    pipeline.close();
  }

  @Test
  void aPartitionThatAnInstanceWasGivingUpWhenItDiedFindsAnOwner() {
    try (var firstLife = member("a")) {
      firstLife.subscribe(List.of(pipeline.topics().validated()), new DiesInHandover());
      pollUntilItOwns(firstLife, 2);
      start("b");
      assertThatThrownBy(() -> pollUntilItOwns(firstLife, 0)).hasRootCauseMessage("killed");
    }

    start("a");

    awaitAnOwnerForEachPartition();
  }

  @Test
  void aRestartStopsNoWorkOfAnotherInstance() {
    try (var firstLife = member("a")) {
      start("b");
      awaitAnOwnerForEachPartition();
      firstLife.subscribe(List.of(pipeline.topics().validated()));
      pollUntilItOwns(firstLife, 1);
    }
    Lease kept = leases.stream().filter(Lease::isHeld).findFirst().orElseThrow();

    start("a");

    awaitAnOwnerForEachPartition();
    await().during(Duration.ofSeconds(3)).until(kept::isHeld);
  }

  private static final class DiesInHandover implements ConsumerRebalanceListener {
    private boolean dead;

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
      if (!dead) {
        dead = true;
        throw new IllegalStateException("killed");
      }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}
  }

  /** As an instance joins. Closing it tells the group nothing, just as a kill would. */
  private KafkaConsumer<byte[], byte[]> member(String instance) {
    String group = pipeline.topics().name(NAME);
    Map<String, Object> settings = pipeline.context(instance).membership(group);
    settings.put("group.id", group);
    settings.put("auto.offset.reset", "earliest");
    settings.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
    return pipeline.cluster().consumer(settings);
  }

  private static void pollUntilItOwns(KafkaConsumer<byte[], byte[]> member, int partitions) {
    await()
        .atMost(TestPipeline.PATIENCE)
        .pollInSameThread()
        .until(() -> member.poll(POLL).isEmpty() && member.assignment().size() == partitions);
  }

  private void start(String instance) {
    owners.add(
        PartitionOwner.start(
            pipeline.context(instance),
            NAME,
            pipeline.topics().validated(),
            lease -> {
              leases.add(lease);
              lease.pause(Duration.ofDays(1));
            }));
  }

  private void awaitAnOwnerForEachPartition() {
    await()
        .atMost(TestPipeline.PATIENCE)
        .untilAsserted(() ->
            assertThat(leases.stream().filter(Lease::isHeld).map(Lease::partition))
                .containsExactlyInAnyOrder(0, 1));
  }
}
