package dev.ferry.writer;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * The header by which a ledger record names the verdict that it answers. It includes the topic's
 * ID, since offsets start again from 0 if an operator deletes the topic.
 */
record VerdictMark(Uuid validatedTopic) {
  private static final String HEADER = "ferry.verdict";

  Header header(long offset) {
    return new RecordHeader(HEADER, (validatedTopic + ":" + offset).getBytes(UTF_8));
  }

  /** The verdict's offset, or -1 if it was in an earlier topic of the same name. */
  long offsetIn(ConsumerRecord<byte[], byte[]> record) {
    String[] mark = new String(record.headers().lastHeader(HEADER).value(), UTF_8).split(":");
    return mark[0].equals(validatedTopic.toString()) ? Long.parseLong(mark[1]) : -1;
  }

  static boolean isOn(ConsumerRecord<byte[], byte[]> record) {
    return record.headers().lastHeader(HEADER) != null;
  }
}
