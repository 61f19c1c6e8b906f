package dev.ferry.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.TopicReader;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The feeds that are deployed on a cluster, with every version that they ever had. */
public final class FeedCatalog implements FeedVersions, AutoCloseable {
  private static final Duration LISTING_LAG = Duration.ofSeconds(1);

  private final Cluster cluster;
  private final Admin admin;
  private final TopicPartition partition;
  private final Map<String, String> currentVersions = new ConcurrentSkipListMap<>();
  private final Map<String, StoredFeed> stored = new ConcurrentHashMap<>();
  private final Map<String, Feed> parsed = new ConcurrentHashMap<>();
  private @Nullable TopicReader reader;
  private long readTo;
  private volatile long refreshedAt = System.nanoTime() - LISTING_LAG.toNanos();

  public FeedCatalog(Cluster cluster, Admin admin) {
    this.cluster = cluster;
    this.admin = admin;
    partition = new TopicPartition(cluster.topics().feeds(), 0);
  }

  /** Asks Kafka each time, so that a run sent after {@code ferry apply} has the new version. */
  @Override
  public Optional<Feed> current(String name) {
    refresh(IsolationLevel.READ_COMMITTED);
    return Optional.ofNullable(currentVersions.get(name)).map(this::version);
  }

  @Override
  public List<Feed> all() {
    if (System.nanoTime() - refreshedAt >= LISTING_LAG.toNanos()) {
      refresh(IsolationLevel.READ_COMMITTED);
    }
    return currentVersions.values().stream().map(this::version).toList();
  }

  @Override
  public Feed version(String version) {
    Feed feed = parsed.get(version);
    if (feed == null) {
      StoredFeed definition = stored(version);
      feed = FeedLoader.parse(definition.definition(), definition.name() + " " + version);
      parsed.put(version, feed);
    }
    return feed;
  }

  /** The registry's ID for the rows that this feed version publishes for a table. */
  public int schemaId(String version, String table) {
    return requireNonNull(stored(version).schemaIds().get(table));
  }

  private StoredFeed stored(String version) {
    if (!stored.containsKey(version)) {
      refresh(IsolationLevel.READ_UNCOMMITTED);
    }
    return requireNonNull(
        stored.get(version), () -> "feed version " + version + " is not in " + partition.topic());
  }

  /** With {@code READ_UNCOMMITTED}, also waits for a deployment that is still being committed. */
  void refresh(IsolationLevel upTo) {
    long asked = System.nanoTime();
    var latest =
        admin.listOffsets(Map.of(partition, OffsetSpec.latest()), new ListOffsetsOptions(upTo));
    readTo(Futures.await(latest.partitionResult(partition)).offset());
    refreshedAt = asked;
  }

  private synchronized void readTo(long end) {
    if (end > readTo) {
      if (reader == null) {
        reader = TopicReader.of(cluster, partition);
      }
      reader.readTo(Map.of(partition, end), this::learn);
      readTo = end;
    }
  }

  private void learn(ConsumerRecord<byte[], byte[]> record) {
    String key = new String(record.key(), UTF_8);
    String subject = key.substring(key.indexOf('/') + 1);
    if (key.startsWith(StoredFeed.VERSION_KEY)) {
      stored.put(subject, Json.read(record.value(), StoredFeed.class));
    } else if (key.startsWith(StoredFeed.CURRENT_KEY)) {
      currentVersions.put(subject, new String(record.value(), UTF_8));
    }
  }

  @Override
  public synchronized void close() {
    if (reader != null) {
      reader.close();
    }
  }
}
