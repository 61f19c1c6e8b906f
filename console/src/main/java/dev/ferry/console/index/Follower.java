package dev.ferry.console.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Failures;
import dev.ferry.cluster.TopicReader;
import dev.ferry.cluster.Topics;
import dev.ferry.json.Json;
import dev.ferry.report.Report;
import dev.ferry.report.TargetStatus;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fills an index from Kafka on a thread of its own: all that is there, then whatever comes. */
public final class Follower implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Follower.class);

  private final Topics topics;
  private final RunIndex index;
  private final Consumer<Report> onOutcome;
  private final TopicReader reader;
  private final CountDownLatch caughtUp = new CountDownLatch(1);
  private final Thread thread = new Thread(this::follow, "ferry-console-index");
  private volatile @Nullable String problem;

  /** {@code onOutcome} is given each report of the ledger, once. */
  public Follower(Cluster cluster, RunIndex index, Consumer<Report> onOutcome) {
    this.index = index;
    this.onOutcome = onOutcome;
    topics = cluster.topics();
    reader =
        TopicReader.following(
            cluster, topics.runs(), topics.rejected(), topics.open(), topics.targets());
    thread.setDaemon(true);
    thread.start();
  }

  /** Whether the index has, within this time, all that was in Kafka when it started. */
  public boolean awaitCaughtUp(Duration patience) {
    try {
      return caughtUp.await(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  private void follow() {
    try (reader) {
      while (true) {
        readMore();
      }
    } catch (InterruptedException | InterruptException _) {
      // The index is not needed any more.
    }
  }

  private void readMore() throws InterruptedException {
    try {
      if (caughtUp.getCount() > 0) {
        reader.readToEnd(this::take);
        caughtUp.countDown();
      } else {
        reader.poll(Duration.ofSeconds(10), this::take);
      }
      problem = null;
    } catch (KafkaException e) {
      problem = "cannot read the ledger: " + Failures.rootMessage(e);
      Thread.sleep(1_000);
    }
  }

  private void take(ConsumerRecord<byte[], byte[]> record) {
    try {
      String topic = record.topic();
      if (topic.equals(topics.targets())) {
        index.addTarget(Json.read(record.value(), TargetStatus.class));
      } else if (topic.equals(topics.open()) && record.value() == null) {
        index.removeOpen(new String(record.key(), UTF_8));
      } else if (topic.equals(topics.open())) {
        index.addOpen(Report.parse(record.value()));
      } else if (topic.equals(topics.rejected())) {
        Report report = Report.parse(record.value());
        index.addRejection(idOf(record, report, ReportId.Shelf.REJECTIONS), report);
      } else {
        Report report = Report.parse(record.value());
        index.addOutcome(idOf(record, report, ReportId.Shelf.LEDGER), report);
        onOutcome.accept(report);
      }
    } catch (RuntimeException _) {
      LOG.warn("Offset {} of {} is not Ferry's", record.offset(), record.topic());
    }
  }

  private static ReportId idOf(ConsumerRecord<?, ?> record, Report report, ReportId.Shelf shelf) {
    long at = report.decidedAt() == null ? record.timestamp() : report.decidedAt().toEpochMilli();
    return new ReportId(at, shelf, record.partition(), record.offset());
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
