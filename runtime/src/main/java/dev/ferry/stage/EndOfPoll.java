package dev.ferry.stage;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Marks the last record that a poll gave for each partition. A processor asks for its commit there,
 * so a lone run waits for no timer while a burst of runs shares one transaction.
 */
public final class EndOfPoll implements ConsumerInterceptor<byte[], byte[]> {
  static final String HEADER = "ferry.end-of-poll";

  @Override
  public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
    for (TopicPartition partition : records.partitions()) {
      List<ConsumerRecord<byte[], byte[]>> polled = records.records(partition);
      polled.getLast().headers().add(HEADER, null);
    }
    return records;
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void configure(Map<String, ?> config) {}

  @Override
  public void close() {}
}
