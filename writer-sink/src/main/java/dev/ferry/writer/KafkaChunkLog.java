package dev.ferry.writer;

import static java.util.Objects.requireNonNull;

import dev.ferry.cluster.Cluster;
import dev.ferry.wire.Message;
import dev.ferry.wire.MessageCodec;
import dev.ferry.writer.core.ChunkLog;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads the chunks of a run that is being published, with a consumer of its own. */
final class KafkaChunkLog implements ChunkLog, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  // Reading on is cheaper than a seek, which drops what was fetched ahead.
  private static final long SKIP_BY_READING = 16;

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final TopicPartition partition;
  private final Deque<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
  private @Nullable ConsumerRecord<byte[], byte[]> last;

  KafkaChunkLog(Cluster cluster, TopicPartition partition) {
    this.partition = partition;
    // What lies between two runs may be deleted before this consumer has read on past it.
    consumer =
        cluster.consumer(
            Map.of(
                "max.partition.fetch.bytes",
                4 << 20,
                "auto.offset.reset",
                "earliest",
                "max.poll.records",
                16,
                "fetch.max.wait.ms",
                10));
    consumer.assign(List.of(partition));
  }

  @Override
  public boolean spans(long first, long last) {
    return first >= requireNonNull(consumer.beginningOffsets(List.of(partition)).get(partition))
        && last < requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
  }

  @Override
  public Message at(long offset) {
    if (last == null || offset < last.offset() || offset > last.offset() + SKIP_BY_READING) {
      fetched.clear();
      consumer.seek(partition, offset);
      last = nextRecord();
    }
    while (last.offset() < offset) {
      last = nextRecord();
    }
    if (last.offset() != offset) {
      throw new KafkaException("offset " + offset + " of " + partition + " is gone");
    }
    return MessageCodec.decode(last.value());
  }

  private ConsumerRecord<byte[], byte[]> nextRecord() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (fetched.isEmpty()) {
      if (System.nanoTime() > deadline) {
        throw new TimeoutException("could not read staged rows from " + partition);
      }
      consumer.poll(Duration.ofSeconds(1)).forEach(fetched::add);
    }
    return fetched.remove();
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
