package dev.ferry.client;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.TopicReader;
import dev.ferry.report.Report;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the full report of each rejected run, and each alert, from the rejection topic. One feed's
 * reports come in order. Not thread-safe.
 *
 * <pre>{@code
 * try (RejectionReader rejections = RejectionReader.inGroup(cluster, "pager")) {
 *   while (running) {
 *     rejections.poll(Duration.ofSeconds(1)).forEach(pager::alert);
 *     rejections.commit();
 *   }
 * }
 * }</pre>
 */
public final class RejectionReader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RejectionReader.class);

  private final RecordSource source;
  private @Nullable String feed;

  private RejectionReader(RecordSource source) {
    this.source = source;
  }

  /** Starts at the oldest report that the topic still has. */
  public static RejectionReader fromStart(Cluster cluster) {
    return new RejectionReader(
        RecordSource.of(TopicReader.of(cluster, cluster.topics().rejected())));
  }

  /** Reads only the reports that are written after this call. */
  public static RejectionReader fromNow(Cluster cluster) {
    TopicReader topic = TopicReader.of(cluster, cluster.topics().rejected());
    try {
      topic.skipToEnd();
    } catch (RuntimeException e) {
      topic.close();
      throw e;
    }
    return new RejectionReader(RecordSource.of(topic));
  }

  /**
   * Starts after the consumer group's last {@link #commit}, or else at the oldest report. Readers
   * in one group share the feeds between them, and each report reaches one of them at least once.
   */
  public static RejectionReader inGroup(Cluster cluster, String group) {
    return new RejectionReader(new GroupReader(cluster, cluster.topics().rejected(), group));
  }

  /** From now on, passes over the reports of every other feed. Returns this reader. */
  public RejectionReader onlyFeed(String feed) {
    this.feed = feed;
    return this;
  }

  /** The next reports, waiting at most this long for them. The list may be empty sooner. */
  public List<Report> poll(Duration timeout) {
    List<Report> reports = new ArrayList<>();
    source.poll(timeout, record -> deliver(record, reports::add));
    return reports;
  }

  /** Hands over every report that is not yet read, up to the present end of the topic. */
  public void readToEnd(Consumer<Report> handler) {
    source.readToEnd(record -> deliver(record, handler));
  }

  /**
   * Records that every report read so far has been dealt with. If dealing with one fails, close the
   * reader instead: the group's next reader gets it again.
   *
   * @throws IllegalStateException unless the reader was made by {@link #inGroup}
   */
  public void commit() {
    if (!(source instanceof GroupReader group)) {
      throw new IllegalStateException("only a reader made by inGroup can commit its position");
    }
    group.commit();
  }

  private void deliver(ConsumerRecord<byte[], byte[]> record, Consumer<Report> handler) {
    Report report;
    try {
      report = Report.parse(requireNonNullElse(record.value(), new byte[0]));
    } catch (UncheckedIOException _) {
      LOG.warn("Offset {} of {} is not a report", record.offset(), record.topic());
      return;
    }
    if (feed == null || feed.equals(report.feed())) {
      handler.accept(report);
    }
  }

  /** Commits nothing. */
  @Override
  public void close() {
    source.close();
  }
}
