package dev.ferry.stage;

import static java.util.stream.Collectors.toMap;

import dev.ferry.cluster.Futures;
import dev.ferry.state.Holdback;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DeleteRecordsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the records that a group has committed past. Input and internal topics never expire by
 * time, because an outage would then lose data silently.
 */
public final class Purger implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Purger.class);
  private static final Duration INTERVAL = Duration.ofSeconds(10);

  /** A topic, and the whole ID of the group that reads it. */
  public record Input(String group, String topic) {
    TopicPartition partition(int number) {
      return new TopicPartition(topic, number);
    }
  }

  private final Admin admin;
  private final Input input;
  private final @Nullable Input next;
  private final Periodic timer;
  private final Map<Integer, Holdback> holdbacks = new HashMap<>();
  private final Map<Integer, Long> purgedTo = new HashMap<>();

  public Purger(StageContext context, Input input) {
    this(context, input, null);
  }

  /** {@code next} is the next stage's input, if its records point into this one. */
  Purger(StageContext context, Input input, @Nullable Input next) {
    admin = context.admin();
    this.input = input;
    this.next = next;
    timer = new Periodic(input.group + "-purger", INTERVAL, () -> purge(INTERVAL));
  }

  private synchronized void purge(Duration patience) {
    int timeout = (int) patience.toMillis();
    try {
      Map<Integer, Long> done = committed(input, timeout);
      if (next != null) {
        holdBack(done, next, timeout);
      }
      done.entrySet().removeIf(to -> to.getValue() <= purgedTo.getOrDefault(to.getKey(), 0L));
      Map<TopicPartition, RecordsToDelete> records = new HashMap<>();
      done.forEach((at, to) -> records.put(input.partition(at), RecordsToDelete.beforeOffset(to)));
      Futures.await(
          admin.deleteRecords(records, new DeleteRecordsOptions().timeoutMs(timeout)).all());
      purgedTo.putAll(done);
    } catch (KafkaException e) {
      LOG.warn("Could not delete consumed records of {}: {}", input.topic, e.toString());
    }
  }

  private void holdBack(Map<Integer, Long> done, Input next, int timeout) {
    var latest = done.keySet().stream().collect(toMap(next::partition, at -> OffsetSpec.latest()));
    var ends = admin.listOffsets(latest, new ListOffsetsOptions().timeoutMs(timeout));
    Map<Integer, Long> neededFrom = committed(next, timeout);
    done.replaceAll((partition, committed) ->
        holdbacks
            .computeIfAbsent(partition, _ -> new Holdback())
            .deletableBelow(
                committed,
                Futures.await(ends.partitionResult(next.partition(partition))).offset(),
                neededFrom.getOrDefault(partition, 0L)));
  }

  private Map<Integer, Long> committed(Input of, int timeout) {
    var options = new ListConsumerGroupOffsetsOptions().timeoutMs(timeout);
    Map<Integer, Long> offsets = new HashMap<>();
    Futures.await(admin.listConsumerGroupOffsets(of.group, options).partitionsToOffsetAndMetadata())
        .forEach((partition, committed) -> {
          if (partition.topic().equals(of.topic) && committed != null) {
            offsets.put(partition.partition(), committed.offset());
          }
        });
    return offsets;
  }

  /** Purges once more, since a command may be over before the first interval is. */
  @Override
  public void close() {
    timer.close();
    purge(Duration.ofSeconds(1));
  }
}
