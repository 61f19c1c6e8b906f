package dev.ferry.embedded.registry;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.TopicReader;
import dev.ferry.embedded.registry.Refusal.Reason;
import dev.ferry.json.Json;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** The registry's topic and the state that it folds to. Connects to Kafka at its first use. */
final class RegistryLog implements AutoCloseable {
  private static final int FORMAT = 1;
  private static final Map<String, Object> PRODUCER =
      Map.of("max.block.ms", 10_000, "request.timeout.ms", 10_000, "delivery.timeout.ms", 20_000);

  private record Entry(int format, long revision, Change change) {}

  private final Cluster cluster;
  private final TopicPartition partition;
  private RegistryState state = new RegistryState();
  private @Nullable TopicReader reader;
  private @Nullable Producer<byte[], byte[]> producer;

  RegistryLog(Cluster cluster) {
    this.cluster = cluster;
    this.partition = new TopicPartition(cluster.topics().schemas(), 0);
  }

  /** Answers from a state that has every change acknowledged before this call. */
  <T> T query(Function<RegistryState, T> question) {
    return update(state -> new Decision<>(question.apply(state), null));
  }

  /** Decides, and decides again for as long as other processes change the state first. */
  synchronized <T> T update(Function<RegistryState, Decision<? extends T>> decide) {
    try {
      catchUp();
      while (true) {
        Decision<? extends T> decision = decide.apply(state);
        if (decision.change() == null || append(decision.change())) {
          return decision.answer();
        }
      }
    } catch (InterruptException e) {
      throw e;
    } catch (RecordTooLargeException _) {
      throw Reason.TOO_LARGE.because(
          "the schema is too large for a record of " + partition.topic());
    } catch (KafkaException e) {
      throw Reason.STORE_FAILED.because(
          "the registry cannot use its topic " + partition.topic() + ": " + e.getMessage());
    }
  }

  /** Whether the change took effect. */
  private boolean append(Change change) {
    if (producer == null) {
      producer = cluster.producer(PRODUCER);
    }
    byte[] entry = Json.write(new Entry(FORMAT, state.revision(), change));
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(partition.topic(), 0, null, entry);
    long offset = Futures.await(producer.send(record)).offset();
    Set<Long> applied = new HashSet<>();
    read(from -> from.readTo(Map.of(partition, offset + 1), next -> apply(next, applied)));
    return applied.contains(offset);
  }

  private void catchUp() {
    read(from -> from.readToEnd(next -> apply(next, new HashSet<>())));
  }

  private void read(Consumer<TopicReader> reading) {
    if (reader == null) {
      reader = TopicReader.of(cluster, partition);
    }
    try {
      reading.accept(reader);
    } catch (RuntimeException e) {
      // The reader may be past records that the state has not seen, so both start again.
      reader.close();
      reader = null;
      state = new RegistryState();
      throw e;
    }
  }

  private void apply(ConsumerRecord<byte[], byte[]> record, Set<Long> applied) {
    Entry entry =
        decode(record.value())
            .orElseThrow(() ->
                Reason.STORE_FAILED.because(
                    "offset %d of %s was not written by this version of Ferry or an earlier one"
                        .formatted(record.offset(), partition.topic())));
    if (state.apply(entry.revision(), entry.change())) {
      applied.add(record.offset());
    }
  }

  private static Optional<Entry> decode(byte @Nullable [] value) {
    try {
      return Optional.ofNullable(value)
          .map(json -> Json.read(json, Entry.class))
          .filter(entry -> entry.format() == FORMAT);
    } catch (UncheckedIOException _) {
      return Optional.empty();
    }
  }

  @Override
  public synchronized void close() {
    if (reader != null) {
      reader.close();
    }
    if (producer != null) {
      producer.close(Duration.ZERO);
    }
  }
}
