package dev.ferry.client;

import static java.util.Objects.requireNonNull;

import dev.ferry.cluster.Cluster;
import dev.ferry.report.OffsetRange;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Fetches records of output topics by offset. What was fetched beyond one run is kept for the next,
 * so a history of small runs costs no request per run.
 */
final class RangeFetcher implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(25);
  private static final Duration POLL = Duration.ofMillis(100);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Map<TopicPartition, Deque<ConsumerRecord<byte[], byte[]>>> fetched =
      new HashMap<>();

  RangeFetcher(Cluster cluster) {
    // Rows are asked for only when they exist, so a fetch that waits is one that delays the next.
    consumer =
        cluster.consumer(
            Map.of(
                "fetch.max.wait.ms", 10,
                "max.poll.records", 50_000,
                "default.api.timeout.ms", (int) PATIENCE.toMillis()));
  }

  /** The records from the start of the range. It is valid until the next one is asked for. */
  Cursor open(OffsetRange range) {
    TopicPartition partition = partitionOf(range);
    boolean isNew = fetched.putIfAbsent(partition, new ArrayDeque<>()) == null;
    if (isNew) {
      consumer.assign(fetched.keySet());
    }
    consumer.pause(fetched.keySet());
    consumer.resume(List.of(partition));
    Deque<ConsumerRecord<byte[], byte[]>> records = requireNonNull(fetched.get(partition));
    while (!records.isEmpty() && records.getFirst().offset() < range.from()) {
      records.removeFirst();
    }
    if (records.isEmpty() || records.getFirst().offset() != range.from()) {
      records.clear();
      consumer.seek(partition, range.from());
    }
    return new Cursor(partition, range.to(), records);
  }

  /** The first offset that each of these partitions still has. */
  Map<TopicPartition, Long> beginnings(Set<TopicPartition> partitions) {
    return consumer.beginningOffsets(partitions);
  }

  static TopicPartition partitionOf(OffsetRange range) {
    return new TopicPartition(range.topic(), range.partition());
  }

  void wakeup() {
    consumer.wakeup();
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  /** A place in one range. */
  final class Cursor {
    private final TopicPartition partition;
    private final long end;
    private final Deque<ConsumerRecord<byte[], byte[]>> records;

    private Cursor(
        TopicPartition partition, long end, Deque<ConsumerRecord<byte[], byte[]>> records) {
      this.partition = partition;
      this.end = end;
      this.records = records;
    }

    /**
     * The next record, waiting for it to become visible; null if Kafka has no more in the range.
     */
    @Nullable ConsumerRecord<byte[], byte[]> next() {
      if (records.isEmpty()) {
        fetch();
      }
      return records.isEmpty() || records.getFirst().offset() >= end ? null : records.removeFirst();
    }

    private void fetch() {
      long started = System.nanoTime();
      try {
        while (records.isEmpty() && consumer.position(partition) < end) {
          if (System.nanoTime() - started > PATIENCE.toNanos()) {
            throw new TimeoutException(
                "no rows came from " + partition + " in " + PATIENCE.toSeconds() + " s");
          }
          records.addAll(consumer.poll(POLL).records(partition));
        }
      } catch (OffsetOutOfRangeException _) {
        // The log starts after these rows or ends before them, so there are none to give.
      }
    }
  }
}
