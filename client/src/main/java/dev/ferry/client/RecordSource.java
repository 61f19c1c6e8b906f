package dev.ferry.client;

import dev.ferry.cluster.TopicReader;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Records of one topic, read with or without a consumer group. */
interface RecordSource extends AutoCloseable {
  /** Hands over what arrives within the timeout, and says whether anything did. */
  boolean poll(Duration timeout, Consumer<ConsumerRecord<byte[], byte[]>> handler);

  /** Hands over all that was visible at the time of the call. */
  void readToEnd(Consumer<ConsumerRecord<byte[], byte[]>> handler);

  @Override
  void close();

  static RecordSource of(TopicReader reader) {
    return new RecordSource() {
      @Override
      public boolean poll(Duration timeout, Consumer<ConsumerRecord<byte[], byte[]>> handler) {
        return reader.poll(timeout, handler);
      }

      @Override
      public void readToEnd(Consumer<ConsumerRecord<byte[], byte[]>> handler) {
        reader.readToEnd(handler);
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }
}
