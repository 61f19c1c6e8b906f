package dev.ferry.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cluster.Topics;
import dev.ferry.registry.WireFormat;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Makes rows as a {@link RunReader} would give them, for tests with no Kafka. */
public final class TestRows {
  private TestRows() {}

  public static Row of(String run, String table, long row, byte[] avro) {
    var record =
        new ConsumerRecord<byte[], byte[]>(
            "rows", 0, 0, null, WireFormat.frame(1, avro, 0, avro.length));
    record.headers().add(Topics.ORIGIN_HEADER, (run + ":0:" + row).getBytes(UTF_8));
    return new Row(record, table, null);
  }
}
