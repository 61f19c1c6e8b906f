package dev.ferry.intake.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cluster.Topics;
import dev.ferry.report.Report;
import dev.ferry.stage.StageContext;
import dev.ferry.wire.Limits;
import dev.ferry.wire.Message;
import dev.ferry.wire.MessageCodec;
import dev.ferry.wire.Seal;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Sends to Kafka in transactions that begin with their first record and end with the offsets. */
final class Outbox implements AutoCloseable {
  /** How long a killed intake that is not restarted holds up the normalizer. */
  private static final int TRANSACTION_TIMEOUT_MILLIS = 40_000;

  private final Topics topics;
  private final int partitions;
  private final KafkaProducer<byte[], byte[]> producer;
  private boolean inTransaction;
  private long bytes;
  private boolean hasManifest;

  Outbox(StageContext context, String transactionalId) {
    topics = context.topics();
    partitions = context.partitions();
    producer =
        context
            .cluster()
            .producer(
                Map.of(
                    "transactional.id",
                    transactionalId,
                    "transaction.timeout.ms",
                    TRANSACTION_TIMEOUT_MILLIS,
                    "max.block.ms",
                    20_000,
                    // A commit sends at once; until then small records may share a request.
                    "linger.ms",
                    5,
                    "batch.size",
                    64 << 10));
  }

  /** Fences any earlier owner of the transactional ID, and settles its last transaction. */
  void takeOver() {
    producer.initTransactions();
  }

  /** Sends to the partition of the message's feed or, if it has none, to every partition. */
  void send(Message message) {
    byte[] value = MessageCodec.encode(message);
    bytes += value.length;
    hasManifest |= message instanceof Seal;
    String feed = message.feed();
    if (feed != null) {
      sendForFeed(topics.intake(), feed, value);
    } else {
      for (int partition = 0; partition < partitions; partition++) {
        send(new ProducerRecord<>(topics.intake(), partition, null, value));
      }
    }
  }

  void send(Report report) {
    sendForFeed(topics.rejected(), report.feed(), report.toJson());
  }

  private void sendForFeed(String topic, String feed, byte[] value) {
    int partition = Topics.partitionOf(feed, partitions);
    send(new ProducerRecord<>(topic, partition, feed.getBytes(UTF_8), value));
  }

  private void send(ProducerRecord<byte[], byte[]> record) {
    begin();
    // If the send fails, so does the commit.
    var _ = producer.send(record);
  }

  /** Whether the open transaction has many rows, and the end of no run. */
  boolean holdsOnlyBulk() {
    return bytes >= Limits.BULK_BYTES && !hasManifest;
  }

  void commit(Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {
    begin();
    producer.sendOffsetsToTransaction(offsets, group);
    producer.commitTransaction();
    inTransaction = false;
    bytes = 0;
    hasManifest = false;
  }

  private void begin() {
    if (!inTransaction) {
      producer.beginTransaction();
      inTransaction = true;
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(2));
  }
}
