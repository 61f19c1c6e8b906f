package dev.ferry.client;

import dev.ferry.cluster.Cluster;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads a topic as a member of a consumer group, from where the group last committed. */
final class GroupReader implements RecordSource {
  /** Longer than a group waits for a member that has died. */
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private static final Duration POLL = Duration.ofMillis(20);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final String group;
  private boolean joined;
  private boolean uncommitted;

  GroupReader(Cluster cluster, String topic, String group) {
    this.group = group;
    // Few records a poll, so that a slow handler is back in time to keep its place in the group.
    consumer =
        cluster.consumer(
            Map.of("group.id", group, "auto.offset.reset", "earliest", "max.poll.records", 20));
    consumer.subscribe(
        List.of(topic),
        new ConsumerRebalanceListener() {
          @Override
          public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            joined = true;
          }

          @Override
          public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            joined = false;
          }
        });
  }

  @Override
  public boolean poll(Duration timeout, Consumer<ConsumerRecord<byte[], byte[]>> handler) {
    ConsumerRecords<byte[], byte[]> records = consumer.poll(timeout);
    uncommitted |= !records.isEmpty();
    records.forEach(handler);
    return !records.isEmpty();
  }

  @Override
  public void readToEnd(Consumer<ConsumerRecord<byte[], byte[]>> handler) {
    Map<TopicPartition, Long> ends = Map.of();
    long lastProgress = System.nanoTime();
    while (true) {
      if (joined && !ends.keySet().equals(consumer.assignment())) {
        ends = consumer.endOffsets(consumer.assignment());
      }
      if (joined && ends.entrySet().stream().allMatch(this::isReached)) {
        return;
      }
      if (poll(POLL, handler)) {
        lastProgress = System.nanoTime();
      } else if (System.nanoTime() - lastProgress > PATIENCE.toNanos()) {
        throw new TimeoutException("could not read to the end in consumer group " + group);
      }
    }
  }

  private boolean isReached(Map.Entry<TopicPartition, Long> end) {
    return consumer.position(end.getKey()) >= end.getValue();
  }

  void commit() {
    try {
      if (uncommitted) {
        consumer.commitSync();
        uncommitted = false;
      }
    } catch (CommitFailedException | RebalanceInProgressException _) {
      // The partitions have moved, and their next owner reads these records again.
    }
  }

  @Override
  public void close() {
    consumer.close();
  }
}
