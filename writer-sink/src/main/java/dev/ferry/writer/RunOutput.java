package dev.ferry.writer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ferry.catalog.FeedCatalog;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.Topics;
import dev.ferry.registry.WireFormat;
import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import dev.ferry.stage.Lease;
import dev.ferry.wire.StagedRows;
import dev.ferry.writer.core.Transaction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Sends one run's rows, a record each, and notes where they land. */
final class RunOutput implements Transaction.Output {

  private record Destination(String topic, int schemaId, @Nullable Span[] partitions) {}

  /** The first and last row sent to one partition. */
  private static final class Span {
    final Future<RecordMetadata> first;
    Future<RecordMetadata> last;
    long rows;

    Span(Future<RecordMetadata> first) {
      this.first = first;
      last = first;
    }
  }

  private final Producer<byte[], byte[]> producer;
  private final Topics topics;
  private final FeedCatalog catalog;
  private final Lease lease;
  private final Report run;
  private final Map<String, Destination> tables = new LinkedHashMap<>();

  RunOutput(
      Producer<byte[], byte[]> producer,
      Topics topics,
      FeedCatalog catalog,
      Lease lease,
      Report run) {
    this.producer = producer;
    this.topics = topics;
    this.catalog = catalog;
    this.lease = lease;
    this.run = run;
  }

  @Override
  public void send(String table, StagedRows rows, int partIndex) {
    if (!lease.isHeld()) {
      throw new CancellationException("the partition has another owner");
    }
    Destination to = tables.computeIfAbsent(table, this::destination);
    byte[] originPrefix = (run.run() + ":" + partIndex + ":").getBytes(UTF_8);
    // A chunk's rows share a timestamp, which spares the producer a look at the clock for each.
    Long timestamp = System.currentTimeMillis();
    while (rows.next()) {
      byte[] key = rows.key();
      byte[] value = WireFormat.frame(to.schemaId, rows.bytes(), rows.offset(), rows.length());
      int partition = partitionOf(key, to.partitions.length);
      var record = new ProducerRecord<>(to.topic, partition, timestamp, key, value);
      record.headers().add(Topics.ORIGIN_HEADER, withDigits(originPrefix, rows.row()));
      Future<RecordMetadata> sent = producer.send(record);
      Span span = to.partitions[partition];
      if (span == null) {
        span = new Span(sent);
        to.partitions[partition] = span;
      }
      span.last = sent;
      span.rows++;
    }
  }

  @Override
  public List<OffsetRange> ranges() {
    producer.flush();
    List<OffsetRange> ranges = new ArrayList<>();
    tables.forEach((table, to) -> {
      for (int partition = 0; partition < to.partitions.length; partition++) {
        Span span = to.partitions[partition];
        if (span != null) {
          ranges.add(
              new OffsetRange(
                  table.isEmpty() ? null : table,
                  to.topic,
                  partition,
                  offsetOf(span.first),
                  offsetOf(span.last) + 1,
                  span.rows));
        }
      }
    });
    return ranges;
  }

  private Destination destination(String table) {
    String topic = topics.accepted(run.feed(), table);
    int schemaId = catalog.schemaId(requireNonNull(run.feedVersion()), table);
    return new Destination(topic, schemaId, new Span[producer.partitionsFor(topic).size()]);
  }

  /** By key, as Kafka would; rows with no key stay together, and so in order. */
  private int partitionOf(byte @Nullable [] key, int partitions) {
    return partitions == 1
        ? 0
        : Topics.partitionOf(key != null ? key : run.run().getBytes(UTF_8), partitions);
  }

  private static long offsetOf(Future<RecordMetadata> sent) {
    RecordMetadata metadata = Futures.await(sent);
    // A broker that sees a batch twice may acknowledge it without its offset.
    if (!metadata.hasOffset()) {
      throw new KafkaException("the broker did not say where a row was written");
    }
    return metadata.offset();
  }

  private static byte[] withDigits(byte[] prefix, long number) {
    int digits = 1;
    for (long rest = number; rest >= 10; rest /= 10) {
      digits++;
    }
    byte[] text = Arrays.copyOf(prefix, prefix.length + digits);
    for (int at = text.length - 1; at >= prefix.length; at--, number /= 10) {
      text[at] = (byte) ('0' + number % 10);
    }
    return text;
  }
}
