package dev.ferry.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.TopicReader;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads a feed's accepted runs, whole and in order.
 *
 * <p>Kafka does not tell a consumer where a transaction begins and ends, so this follows the ledger
 * and fetches just the rows that each report lists. Rows are streamed: memory does not grow with
 * the size of a run. To take each run exactly once, store its sequence number in the same
 * transaction as its rows, and resume after it:
 *
 * <pre>{@code
 * try (RunReader reader = new RunReader(cluster, registry, "orders", store.lastSequence())) {
 *   while (running) {
 *     reader.next(Duration.ofSeconds(1)).ifPresent(change -> {
 *       change.withdrawnRun().ifPresent(store::removeRun);
 *       reader.rows(change.report()).forEach(row -> store.add(row.values()));
 *       store.commit(change.sequence());
 *     });
 *   }
 * }
 * }</pre>
 *
 * <p>For the data as it stands, with corrections applied, read the {@linkplain History#current()
 * current} runs of {@code History.of(reader.available())}.
 *
 * <p>Not thread-safe, but for {@link #wakeup()}. Methods throw {@link HistoryLostException} where
 * Kafka no longer has what is asked for, and another {@link KafkaException} where it does not
 * answer.
 */
public final class RunReader implements AutoCloseable {
  private final String feed;
  private final byte[] key;
  private final TopicReader ledger;
  private final RangeFetcher fetcher;
  private final RowDecoder decoder;
  private final Deque<Change> unread = new ArrayDeque<>();
  private long lastSequence;

  /** Reads from the feed's first run. */
  public RunReader(Cluster cluster, SchemaRegistry registry, String feed) {
    this(cluster, registry, feed, 0);
  }

  /** Reads what follows the change with this {@linkplain Change#sequence() sequence number}. */
  public RunReader(Cluster cluster, SchemaRegistry registry, String feed, long afterSequence) {
    this.feed = feed;
    key = feed.getBytes(UTF_8);
    lastSequence = afterSequence;
    decoder = new RowDecoder(registry);
    ledger = TopicReader.ofFeed(cluster, feed, cluster.topics().runs());
    fetcher = new RangeFetcher(cluster);
  }

  /** The next change, or none if there is none within the timeout. */
  public Optional<Change> next(Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    long left = timeout.toNanos();
    while (unread.isEmpty() && left >= 0) {
      ledger.poll(Duration.ofNanos(left), this::enqueue);
      left = deadline - System.nanoTime() - 1;
    }
    return Optional.ofNullable(take());
  }

  /** Every change from here to the present end of the ledger; {@link #next} goes on after them. */
  public List<Change> available() {
    ledger.readToEnd(this::enqueue);
    List<Change> changes = new ArrayList<>();
    for (Change change = take(); change != null; change = take()) {
      changes.add(change);
    }
    return changes;
  }

  /**
   * The rows of an accepted run, table by table; none for a retraction. They come in the order of
   * the input, unless the output topic has several partitions: then partition by partition.
   *
   * <p>Iterate over one run at a time. A run is whole only if the iteration ends with no exception.
   */
  public Iterable<Row> rows(Report run) {
    return () -> new RunRows(run, run.ranges(), fetcher, decoder);
  }

  /** Like {@link #rows(Report)}, for one table; its name is empty in a feed of one table. */
  public Iterable<Row> rows(Report run, String table) {
    List<OffsetRange> ranges =
        run.ranges().stream().filter(range -> RunRows.tableOf(range).equals(table)).toList();
    return () -> new RunRows(run, ranges, fetcher, decoder);
  }

  /** Throws {@link HistoryLostException} now if retention has removed a row of these runs. */
  public void requireRetained(Collection<Report> runs) {
    Map<TopicPartition, Long> beginnings =
        fetcher.beginnings(
            runs.stream()
                .flatMap(run -> run.ranges().stream())
                .map(RangeFetcher::partitionOf)
                .collect(toSet()));
    for (Report run : runs) {
      for (OffsetRange range : run.ranges()) {
        if (beginnings.getOrDefault(RangeFetcher.partitionOf(range), 0L) > range.from()) {
          throw HistoryLostException.ofRows(run, range);
        }
      }
    }
  }

  /** Makes a call that waits in another thread throw Kafka's {@code WakeupException}. */
  public void wakeup() {
    ledger.wakeup();
    fetcher.wakeup();
  }

  private void enqueue(ConsumerRecord<byte[], byte[]> record) {
    if (Arrays.equals(record.key(), key)) {
      Change.of(Report.parse(record.value()))
          .filter(change -> change.sequence() > lastSequence)
          .ifPresent(unread::add);
    }
  }

  private @Nullable Change take() {
    Change change = unread.peek();
    if (change == null) {
      return null;
    }
    if (change.sequence() != lastSequence + 1) {
      throw new HistoryLostException(
          "the ledger has lost number %s of feed %s: the next entry is number %s"
              .formatted(lastSequence + 1, feed, change.sequence()));
    }
    lastSequence++;
    return unread.remove();
  }

  @Override
  public void close() {
    try (ledger) {
      fetcher.close();
    }
  }
}
