package dev.ferry.writer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.catalog.FeedCatalog;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.Topics;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.stage.Lease;
import dev.ferry.wire.Attempt;
import dev.ferry.writer.core.Checkpoint;
import dev.ferry.writer.core.Transaction;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One partition's transactional producer. Making it fences the partition's previous writer. */
final class KafkaTransaction implements Transaction, AutoCloseable {
  private final Topics topics;
  private final FeedCatalog catalog;
  private final Lease lease;
  private final VerdictMark mark;
  private final KafkaProducer<byte[], byte[]> producer;
  private boolean open;
  private @Nullable Future<RecordMetadata> lastReport;

  KafkaTransaction(
      Cluster cluster, FeedCatalog catalog, Lease lease, VerdictMark mark, Duration timeout) {
    this.catalog = catalog;
    this.lease = lease;
    this.mark = mark;
    topics = cluster.topics();
    producer =
        cluster.producer(
            Map.of(
                "transactional.id",
                topics.name(WriterStage.NAME + "-" + lease.partition()),
                "transaction.timeout.ms",
                (int) timeout.toMillis(),
                "compression.type",
                "lz4",
                "batch.size",
                512 << 10,
                "linger.ms",
                20,
                "max.block.ms",
                20_000,
                "delivery.timeout.ms",
                60_000));
    try {
      producer.initTransactions();
    } catch (RuntimeException e) {
      producer.close(Duration.ZERO);
      throw e;
    }
  }

  /** The offset after the last report that was committed, if there was one. */
  OptionalLong ledgerEnd() {
    return lastReport == null
        ? OptionalLong.empty()
        : OptionalLong.of(Futures.await(lastReport).offset() + 1);
  }

  @Override
  public Output outputFor(Report run) {
    begin();
    return new RunOutput(producer, topics, catalog, lease, run);
  }

  @Override
  public void answer(Report report, long verdictOffset) {
    if (report.status() == Status.REJECTED) {
      alert(report);
    }
    var record = reportRecord(topics.runs(), report.withoutDiagnostics());
    record.headers().add(mark.header(verdictOffset));
    lastReport = send(record);
  }

  @Override
  public void alert(Report report) {
    var _ = send(reportRecord(topics.rejected(), report));
  }

  @Override
  public void list(Attempt attempt, @Nullable Report report) {
    byte[] value = report == null ? null : report.toJson();
    var _ = send(new ProducerRecord<>(topics.open(), attempt.key().getBytes(UTF_8), value));
  }

  @Override
  public void commit(Checkpoint checkpoint) {
    begin();
    producer.sendOffsetsToTransaction(
        Map.of(
            new TopicPartition(topics.validated(), lease.partition()),
            new OffsetAndMetadata(checkpoint.resumeAt(), Long.toString(checkpoint.seenTo()))),
        lease.groupMetadata());
    // Once a commit has been asked for, only the ledger can say what became of it.
    open = false;
    producer.commitTransaction();
  }

  static Checkpoint checkpointOf(@Nullable OffsetAndMetadata committed) {
    if (committed == null) {
      return new Checkpoint(0, 0);
    }
    // An operator who resets the group's offsets leaves no metadata.
    String seenTo = committed.metadata();
    return new Checkpoint(
        committed.offset(), seenTo.isEmpty() ? committed.offset() : Long.parseLong(seenTo));
  }

  private ProducerRecord<byte[], byte[]> reportRecord(String topic, Report report) {
    byte[] key = report.feed().getBytes(UTF_8);
    return new ProducerRecord<>(topic, lease.partition(), key, report.toJson());
  }

  /** A send that fails makes the commit fail, so its future needs no watching. */
  private Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record) {
    begin();
    return producer.send(record);
  }

  private void begin() {
    if (!open) {
      producer.beginTransaction();
      open = true;
    }
  }

  /** Aborts what is open, so that consumers need not wait for the next writer to do so. */
  @Override
  public void close() {
    producer.close(open ? Duration.ofSeconds(5) : Duration.ZERO);
  }
}
