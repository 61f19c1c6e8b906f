package dev.ferry.cluster;

import dev.ferry.report.Code;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.Attempt;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the ledger and the rejection topic from the moment it is made, to give senders their
 * reports. One watcher serves any number of attempts and threads.
 */
public final class ReportWatcher implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ReportWatcher.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);

  private final Map<Attempt, CompletableFuture<Report>> expected = new ConcurrentHashMap<>();
  private final Topics topics;
  private final TopicReader reader;
  private final Thread thread = new Thread(this::watch, "ferry-report-watcher");
  private volatile @Nullable RuntimeException ended;

  public ReportWatcher(Cluster cluster) {
    topics = cluster.topics();
    reader = TopicReader.following(cluster, topics.runs(), topics.rejected());
    try {
      reader.skipToEnd();
    } catch (RuntimeException e) {
      reader.close();
      throw e;
    }
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * The attempt's next report: its outcome, with diagnostics, or an alert that none is coming soon
   * ({@code late-events}, {@code publish-failed}). Call this before sending the attempt.
   */
  public CompletableFuture<Report> expect(Attempt attempt) {
    CompletableFuture<Report> report =
        expected.computeIfAbsent(attempt, absent -> new CompletableFuture<>());
    var _ = report.whenComplete((result, failure) -> expected.remove(attempt, report));
    RuntimeException failure = ended;
    if (failure != null) {
      report.completeExceptionally(failure);
    }
    return report;
  }

  private void watch() {
    try (reader) {
      while (true) {
        follow();
      }
    } catch (RuntimeException e) {
      RuntimeException cause =
          e instanceof WakeupException ? new KafkaException("stopped waiting for the report") : e;
      ended = cause;
      fail(cause);
    }
  }

  /** A refusal, such as an expired login, fails those who wait now, but may be over later. */
  private void follow() {
    try {
      reader.poll(Duration.ofMinutes(1), this::deliver);
    } catch (ApiException e) {
      LOG.warn("Could not read reports: {}", e.toString());
      fail(e);
      LockSupport.parkNanos(RETRY_PAUSE.toNanos());
    }
  }

  private void fail(RuntimeException cause) {
    expected.values().forEach(report -> report.completeExceptionally(cause));
  }

  private void deliver(ConsumerRecord<byte[], byte[]> record) {
    if (expected.isEmpty()) {
      return;
    }
    Report report;
    try {
      report = Report.parse(record.value());
    } catch (UncheckedIOException e) {
      LOG.warn("Offset {} of {} is not a report", record.offset(), record.topic(), e);
      return;
    }
    boolean fullCopyIsElsewhere =
        report.status() == Status.REJECTED && record.topic().equals(topics.runs());
    var waiting = expected.get(new Attempt(report.feed(), report.run(), report.attempt()));
    if (waiting != null && !fullCopyIsElsewhere && !report.has(Code.TARGET_FAILED)) {
      waiting.complete(report);
    }
  }

  @Override
  public void close() {
    reader.wakeup();
    try {
      thread.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
