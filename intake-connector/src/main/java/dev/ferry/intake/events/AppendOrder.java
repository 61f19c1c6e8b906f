package dev.ferry.intake.events;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** Goes through a poll's records by append time, keeping each partition's own order. */
final class AppendOrder {
  private static final class Cursor {
    final TopicPartition partition;
    final Iterator<ConsumerRecord<byte[], byte[]>> rest;
    ConsumerRecord<byte[], byte[]> record;

    Cursor(TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> records) {
      this.partition = partition;
      rest = records.iterator();
      record = rest.next();
    }
  }

  private AppendOrder() {}

  /**
   * Offers each record to {@code take}. Once that declines one, it gets no more of that partition.
   *
   * @return the offsets of the records that were declined
   */
  static Map<TopicPartition, Long> offer(
      ConsumerRecords<byte[], byte[]> records, Predicate<ConsumerRecord<byte[], byte[]>> take) {
    PriorityQueue<Cursor> cursors =
        new PriorityQueue<>(Comparator.comparingLong(cursor -> cursor.record.timestamp()));
    records.partitions().forEach(each -> cursors.add(new Cursor(each, records.records(each))));
    Map<TopicPartition, Long> declined = new HashMap<>();
    for (Cursor next = cursors.poll(); next != null; next = cursors.poll()) {
      if (!take.test(next.record)) {
        declined.put(next.partition, next.record.offset());
      } else if (next.rest.hasNext()) {
        next.record = next.rest.next();
        cursors.add(next);
      }
    }
    return declined;
  }
}
