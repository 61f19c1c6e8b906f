package dev.ferry.cluster;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Reads committed records of some partitions, with no group. Not thread-safe. */
public final class TopicReader implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(25);
  private static final Duration POLL = Duration.ofMillis(5);

  // A request waits behind the fetch before it, so a long fetch would slow every seek and lookup.
  private static final Map<String, Object> SMALL_RECORDS =
      Map.of("max.poll.records", 10_000, "fetch.max.wait.ms", 100);
  // Each poll takes all that was fetched, or what is left over could wait behind the next fetch.
  private static final Map<String, Object> LONG_FETCHES =
      Map.of("max.poll.records", Integer.MAX_VALUE, "fetch.max.wait.ms", 2_000);
  private static final Map<String, Object> CHUNKS =
      Map.of(
          "max.poll.records",
          Integer.MAX_VALUE,
          "fetch.max.wait.ms",
          5_000,
          "max.partition.fetch.bytes",
          4 << 20);

  private final KafkaConsumer<byte[], byte[]> consumer;

  private TopicReader(Cluster cluster, Map<String, Object> tuning) {
    Map<String, Object> settings = new HashMap<>(tuning);
    settings.put("auto.offset.reset", "earliest");
    settings.put("default.api.timeout.ms", (int) PATIENCE.toMillis());
    consumer = cluster.consumer(settings);
  }

  /** Reads every partition of the topics, from the start. */
  public static TopicReader of(Cluster cluster, String... topics) {
    return open(new TopicReader(cluster, SMALL_RECORDS), Function.identity(), topics);
  }

  /** As {@link #of}, for a reader that mostly waits and never seeks once it has begun. */
  public static TopicReader following(Cluster cluster, String... topics) {
    return open(new TopicReader(cluster, LONG_FETCHES), Function.identity(), topics);
  }

  /** Follows one partition in the same way. */
  public static TopicReader following(Cluster cluster, TopicPartition partition) {
    return open(
        new TopicReader(cluster, LONG_FETCHES), all -> List.of(partition), partition.topic());
  }

  /** Reads only the partition of each topic that holds this feed, from the start. */
  public static TopicReader ofFeed(Cluster cluster, String feed, String... topics) {
    return open(
        new TopicReader(cluster, SMALL_RECORDS),
        all -> List.of(all.get(Topics.partitionOf(feed, all.size()))),
        topics);
  }

  /** Reads one partition, from the start. */
  public static TopicReader of(Cluster cluster, TopicPartition partition) {
    return open(
        new TopicReader(cluster, SMALL_RECORDS), all -> List.of(partition), partition.topic());
  }

  /** Follows one partition of an internal topic, whose records are large. */
  public static TopicReader ofChunks(Cluster cluster, TopicPartition partition) {
    return open(new TopicReader(cluster, CHUNKS), all -> List.of(partition), partition.topic());
  }

  private static TopicReader open(
      TopicReader reader,
      Function<List<TopicPartition>, List<TopicPartition>> choose,
      String... topics) {

    try {
      reader.consumer.assign(
          Arrays.stream(topics)
              .map(reader::partitionsOf)
              .map(choose)
              .flatMap(List::stream)
              .toList());
      return reader;
    } catch (RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  private List<TopicPartition> partitionsOf(String topic) {
    int count = consumer.partitionsFor(topic).size();
    if (count == 0) {
      throw new UnknownTopicOrPartitionException(
          "topic " + topic + " does not exist; has `ferry serve` run on this cluster?");
    }
    return IntStream.range(0, count).mapToObj(p -> new TopicPartition(topic, p)).toList();
  }

  /** From now on, reads only what is committed after this call. */
  public void skipToEnd() {
    consumer.endOffsets(consumer.assignment()).forEach(consumer::seek);
  }

  public void seek(TopicPartition partition, long offset) {
    consumer.seek(partition, offset);
  }

  /** Hands over all that was visible at the time of the call, and perhaps a little more. */
  public void readToEnd(Consumer<ConsumerRecord<byte[], byte[]>> handler) {
    readTo(consumer.endOffsets(consumer.assignment()), handler);
  }

  /** Reads until these offsets are reached, which waits for any open transaction below them. */
  public void readTo(
      Map<TopicPartition, Long> ends, Consumer<ConsumerRecord<byte[], byte[]>> handler) {
    long lastProgress = System.nanoTime();
    while (ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
      if (poll(POLL, handler)) {
        lastProgress = System.nanoTime();
      } else if (System.nanoTime() - lastProgress > PATIENCE.toNanos()) {
        throw new TimeoutException("could not read to the end of " + ends.keySet());
      }
    }
  }

  /** Hands over what arrives within the timeout, and says whether anything did. */
  public boolean poll(Duration timeout, Consumer<ConsumerRecord<byte[], byte[]>> handler) {
    ConsumerRecords<byte[], byte[]> records = poll(timeout);
    records.forEach(handler);
    return !records.isEmpty();
  }

  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    return consumer.poll(timeout);
  }

  /** Makes a call that blocks in another thread throw {@link WakeupException}. */
  public void wakeup() {
    consumer.wakeup();
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
