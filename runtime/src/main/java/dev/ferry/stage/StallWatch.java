package dev.ferry.stage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.ferry.cluster.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * Notices a group that has input and no longer commits. Kafka Streams says {@code RUNNING} even
 * while every transaction of its times out, so only committed offsets tell the truth.
 */
final class StallWatch implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(5);
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  // A committed offset may rest below a transaction marker or two.
  private static final int MARKERS = 2;

  private record Waiting(long committed, Instant since) {}

  private final StageContext context;
  private final String group;
  private final Supplier<Set<TopicPartition>> owned;
  private final Periodic timer;
  private volatile Map<TopicPartition, Waiting> waiting = Map.of();
  private volatile Instant lastHeard;

  StallWatch(StageContext context, String group, Supplier<Set<TopicPartition>> owned) {
    this.context = context;
    this.group = group;
    this.owned = owned;
    lastHeard = context.clock().instant();
    timer = new Periodic(group + "-watch", INTERVAL, this::look);
  }

  private void look() {
    Admin admin = context.admin();
    Map<TopicPartition, OffsetSpec> latest =
        owned.get().stream().collect(toMap(partition -> partition, unused -> OffsetSpec.latest()));
    var visible = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
    var ends = Futures.await(admin.listOffsets(latest, visible).all());
    var offsets =
        Futures.await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    Instant now = context.clock().instant();
    Map<TopicPartition, Waiting> next = new HashMap<>();
    ends.forEach(
        (partition, end) -> {
          OffsetAndMetadata offset = offsets.get(partition);
          long committed = offset == null ? 0 : offset.offset();
          if (end.offset() > committed + MARKERS) {
            Waiting before = waiting.get(partition);
            boolean stuck = before != null && before.committed == committed;
            next.put(partition, stuck ? requireNonNull(before) : new Waiting(committed, now));
          }
        });
    waiting = next;
    lastHeard = now;
  }

  Optional<String> problem() {
    Instant limit = context.clock().instant().minus(PATIENCE);
    if (lastHeard.isBefore(limit)) {
      return Optional.of("Kafka has not answered since " + lastHeard);
    }
    return waiting.entrySet().stream()
        .filter(entry -> entry.getValue().since.isBefore(limit))
        .map(e -> e.getKey() + " has input, but nothing is committed since " + e.getValue().since)
        .findFirst();
  }

  @Override
  public void close() {
    timer.close();
  }
}
