package dev.ferry.stage;

import dev.ferry.cluster.Futures;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DeleteRecordsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the records that a group has committed past. Input and internal topics never expire by
 * time, because an outage would then lose data silently.
 */
public final class Purger implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Purger.class);
  private static final Duration INTERVAL = Duration.ofSeconds(10);

  private final Admin admin;
  private final String group;
  private final String topic;
  private final Periodic timer;
  private final Map<TopicPartition, Long> purgedTo = new HashMap<>();

  /** {@code group} is the whole group ID. */
  public Purger(StageContext context, String group, String topic) {
    admin = context.admin();
    this.group = group;
    this.topic = topic;
    timer = new Periodic(group + "-purger", INTERVAL, () -> purge(INTERVAL));
  }

  private synchronized void purge(Duration patience) {
    int timeout = (int) patience.toMillis();
    try {
      Map<TopicPartition, RecordsToDelete> done = new HashMap<>();
      var options = new ListConsumerGroupOffsetsOptions().timeoutMs(timeout);
      Futures.await(admin.listConsumerGroupOffsets(group, options).partitionsToOffsetAndMetadata())
          .forEach(
              (partition, committed) -> {
                if (partition.topic().equals(topic)
                    && committed != null
                    && committed.offset() > purgedTo.getOrDefault(partition, 0L)) {
                  done.put(partition, RecordsToDelete.beforeOffset(committed.offset()));
                }
              });
      Futures.await(admin.deleteRecords(done, new DeleteRecordsOptions().timeoutMs(timeout)).all());
      done.forEach((partition, records) -> purgedTo.put(partition, records.beforeOffset()));
    } catch (KafkaException e) {
      LOG.warn("Could not delete consumed records of {}: {}", topic, e.toString());
    }
  }

  /** Purges once more, since a command may be over before the first interval is. */
  @Override
  public void close() {
    timer.close();
    purge(Duration.ofSeconds(1));
  }
}
