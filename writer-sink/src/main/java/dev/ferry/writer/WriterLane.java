package dev.ferry.writer;

import static java.util.Objects.requireNonNull;

import dev.ferry.catalog.FeedCatalog;
import dev.ferry.cluster.Failures;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.TopicReader;
import dev.ferry.report.Report;
import dev.ferry.stage.Lease;
import dev.ferry.stage.PartitionOwner;
import dev.ferry.stage.StageContext;
import dev.ferry.wire.MessageCodec;
import dev.ferry.writer.core.Checkpoint;
import dev.ferry.writer.core.Setbacks;
import dev.ferry.writer.core.StagingArea;
import dev.ferry.writer.core.Writer;
import dev.ferry.writer.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Owns one partition: fences its last writer, catches up with the ledger, then answers verdicts.
 */
final class WriterLane {
  private static final Logger LOG = LoggerFactory.getLogger(WriterLane.class);
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(10);
  private static final Duration PARKING_TIME = Duration.ofMinutes(2);
  private static final int REBUILD_BATCH = 5_000;

  // Shared by the lanes, so that the heap does not grow with the number of partitions.
  private static final Semaphore CACHE_ROOM =
      new Semaphore((int) Math.min(160 << 20, Runtime.getRuntime().maxMemory() / 6));

  private final StageContext context;
  private final FeedCatalog catalog;
  private final Lease lease;
  private final TopicPartition input;
  private final TopicPartition sources;
  private final TopicPartition ledgerPartition;
  private final Setbacks setbacks = new Setbacks();

  WriterLane(StageContext context, FeedCatalog catalog, Lease lease) {
    this.context = context;
    this.catalog = catalog;
    this.lease = lease;
    input = new TopicPartition(context.topics().validated(), lease.partition());
    sources = new TopicPartition(context.topics().normalized(), lease.partition());
    ledgerPartition = new TopicPartition(context.topics().runs(), lease.partition());
  }

  /** Returns when the lease ends. */
  void run() throws IOException, RocksDBException {
    while (lease.isHeld()) {
      try {
        session();
        setbacks.forgive();
      } catch (CancellationException e) {
        LOG.info("Stopped publishing on {}: {}", input, e.getMessage());
      } catch (RuntimeException e) {
        LOG.error("The writer of {} failed, and starts again from the ledger", input, e);
        String cause = Failures.rootMessage(e);
        setbacks.blame(cause);
        lease.report("partition " + lease.partition() + " cannot commit: " + cause);
        lease.pause(Failures.isFencing(e) ? PartitionOwner.RETRY_PAUSE : Duration.ofMillis(500));
      }
    }
  }

  private void session() throws IOException, RocksDBException {
    Admin admin = context.admin();
    Uuid topicId =
        Futures.await(
                requireNonNull(
                    admin
                        .describeTopics(List.of(input.topic()))
                        .topicNameValues()
                        .get(input.topic())))
            .topicId();
    VerdictMark mark = new VerdictMark(topicId);
    Duration timeout = TransactionTimeout.longestAllowed(admin);
    Path directory =
        context.stateDirectory().resolve("ledger/" + topicId + "-" + lease.partition());
    try (KafkaTransaction transaction =
            new KafkaTransaction(context.cluster(), catalog, lease, mark, timeout);
        DiskIndex index = new DiskIndex(directory);
        KafkaChunkLog validated = new KafkaChunkLog(context.cluster(), input);
        KafkaChunkLog normalized = new KafkaChunkLog(context.cluster(), sources)) {
      Ledger ledger = new Ledger(index);
      catchUp(ledger, index, mark);
      Checkpoint start = checkpoint();
      var parts =
          new Writer.Parts(
              ledger,
              catalog,
              new StagingArea(validated, normalized),
              transaction,
              timeout,
              setbacks,
              CACHE_ROOM,
              context.clock());
      try (Writer writer = new Writer(parts, start)) {
        answer(writer, start, () -> transaction.ledgerEnd().ifPresent(index::save));
      }
    }
  }

  // The end is taken uncommitted, since the last writer's commit may not have its marker yet.
  private void catchUp(Ledger ledger, DiskIndex index, VerdictMark mark) {
    var latest = context.admin().listOffsets(Map.of(ledgerPartition, OffsetSpec.latest()));
    long end = Futures.await(latest.partitionResult(ledgerPartition)).offset();
    if (index.position() >= end) {
      return;
    }
    try (TopicReader reader = TopicReader.of(context.cluster(), ledgerPartition)) {
      reader.seek(ledgerPartition, index.position());
      reader.readTo(
          Map.of(ledgerPartition, end),
          record -> {
            // What lies past the end is from a writer that has fenced this one.
            if (record.offset() >= end) {
              return;
            }
            if (VerdictMark.isOn(record)) {
              ledger.record(Report.parse(record.value()), mark.offsetIn(record));
            }
            if (record.offset() - index.position() >= REBUILD_BATCH) {
              index.save(record.offset() + 1);
            }
          });
    }
    index.save(end);
  }

  private Checkpoint checkpoint() {
    String group = context.topics().name(WriterStage.NAME);
    var partition = new ListConsumerGroupOffsetsSpec().topicPartitions(List.of(input));
    var stable = new ListConsumerGroupOffsetsOptions().requireStable(true);
    var offsets = context.admin().listConsumerGroupOffsets(Map.of(group, partition), stable);
    return KafkaTransaction.checkpointOf(
        Futures.await(offsets.partitionsToOffsetAndMetadata()).get(input));
  }

  /** Returns early when it is time to give parked feeds another try. */
  private void answer(Writer writer, Checkpoint start, Runnable afterCommit) {
    try (TopicReader reader = TopicReader.ofChunks(context.cluster(), input)) {
      reader.seek(input, start.resumeAt());
      lease.ready();
      Instant retryParked = Instant.MAX;
      Instant commitProgress = context.clock().instant().plus(PROGRESS_INTERVAL);
      while (lease.isHeld() && context.clock().instant().isBefore(retryParked)) {
        ConsumerRecords<byte[], byte[]> records = reader.poll(POLL);
        records.forEach(r -> writer.read(r.offset(), MessageCodec.decode(r.value())));
        // The validator purges its input only once the writer has committed past every marker.
        records.nextOffsets().values().forEach(next -> writer.skipTo(next.offset()));
        while (lease.isHeld() && writer.answerSome()) {
          afterCommit.run();
        }
        Instant now = context.clock().instant();
        if (now.isAfter(commitProgress)) {
          writer.commitProgress();
          commitProgress = now.plus(PROGRESS_INTERVAL);
        }
        if (!writer.parkedFeeds().isEmpty()) {
          lease.report("cannot publish " + writer.parkedFeeds() + "; see `ferry rejections`");
          retryParked = retryParked.equals(Instant.MAX) ? now.plus(PARKING_TIME) : retryParked;
        }
      }
    }
  }
}
