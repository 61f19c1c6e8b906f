package dev.ferry.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Failures;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedChanges;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.OutputSchemas;
import dev.ferry.feeds.Table;
import dev.ferry.json.Json;
import dev.ferry.registry.RegistryException;
import dev.ferry.registry.SchemaRegistry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;

/** Makes feed definitions the current ones: all of those given, or none. */
public final class FeedDeployer {

  /** What deploying did to one feed. */
  public enum Change {
    CREATED,
    UPDATED,
    UNCHANGED
  }

  private final Cluster cluster;
  private final TopicSetup topics;
  private final FeedCatalog catalog;
  private final SchemaRegistry registry;

  public FeedDeployer(Cluster cluster, Admin admin, FeedCatalog catalog, SchemaRegistry registry) {
    this.cluster = cluster;
    this.catalog = catalog;
    this.registry = registry;
    topics = new TopicSetup(admin, cluster.topics());
  }

  /**
   * Says what deploying would do, and changes nothing.
   *
   * @throws FeedException if a change would break those who read the feed
   */
  public Change check(Feed feed) {
    Feed deployed = catalog.current(feed.name()).orElse(null);
    if (deployed == null) {
      return Change.CREATED;
    }
    if (deployed.version().equals(feed.version())) {
      return Change.UNCHANGED;
    }
    List<String> refusals = FeedChanges.refusals(deployed, feed);
    if (!refusals.isEmpty()) {
      throw new FeedException(
          "feed " + feed.name() + " cannot change like this:\n  " + String.join("\n  ", refusals));
    }
    return Change.UPDATED;
  }

  /** Deploys the feeds and says what that did to each. Runs that are open keep their version. */
  public List<Change> deploy(List<Feed> feeds) {
    Set<String> names = new HashSet<>();
    for (Feed feed : feeds) {
      if (!names.add(feed.name())) {
        throw new FeedException("two files define the feed " + feed.name());
      }
    }
    List<Change> changes = feeds.stream().map(this::check).toList();
    topics.ensureOutputs(feeds);
    for (int tries = 1; changes.stream().anyMatch(change -> change != Change.UNCHANGED); tries++) {
      try {
        write(feeds);
        break;
      } catch (KafkaException e) {
        if (tries == 10 || !Failures.isFencing(e)) {
          throw e;
        }
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(tries * 300_000_000L));
      }
    }
    return changes;
  }

  // All deployers share one transactional ID, so nothing is deployed between check and commit.
  private void write(List<Feed> feeds) {
    try (KafkaProducer<byte[], byte[]> producer =
        cluster.producer(
            Map.of(
                "transactional.id", cluster.topics().name("apply"),
                "transaction.timeout.ms", 10_000,
                "max.block.ms", 25_000))) {
      producer.initTransactions();
      catalog.refresh(IsolationLevel.READ_UNCOMMITTED);
      List<Feed> changed = feeds.stream().filter(feed -> check(feed) != Change.UNCHANGED).toList();
      checkRegistry();
      List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
      for (Feed feed : changed) {
        records.add(record(StoredFeed.VERSION_KEY + feed.version(), Json.write(register(feed))));
        records.add(record(StoredFeed.CURRENT_KEY + feed.name(), feed.version().getBytes(UTF_8)));
      }
      producer.beginTransaction();
      for (ProducerRecord<byte[], byte[]> record : records) {
        // A send that fails makes the commit fail.
        var _ = producer.send(record);
      }
      producer.commitTransaction();
    }
    // The commit's marker lands a moment after the commit is answered.
    catalog.refresh(IsolationLevel.READ_UNCOMMITTED);
  }

  /** IDs from two registries would make consumers decode some rows with the wrong schema. */
  private void checkRegistry() {
    for (Feed feed : catalog.all().stream().limit(1).toList()) {
      Table table = feed.tables().getFirst();
      int id = catalog.schemaId(feed.version(), table.name());
      if (!registry.schema(id).equals(Optional.of(OutputSchemas.of(feed, table)))) {
        throw new SetupException(
            "this registry does not have feed %s's schema under ID %s, so the pipeline uses another one; give that as --registry"
                .formatted(feed.name(), id));
      }
    }
  }

  private StoredFeed register(Feed feed) {
    Map<String, Integer> schemaIds = new TreeMap<>();
    for (Table table : feed.tables()) {
      String subject = cluster.topics().accepted(feed.name(), table.name()) + "-value";
      try {
        schemaIds.put(table.name(), registry.register(subject, OutputSchemas.of(feed, table)));
      } catch (RegistryException e) {
        if (e.status() == RegistryException.INCOMPATIBLE) {
          throw new FeedException(
              "the registry refuses the new schema of " + subject + ": " + e.getMessage());
        }
        throw e;
      }
    }
    return new StoredFeed(StoredFeed.FORMAT, feed.name(), feed.definition(), schemaIds);
  }

  private ProducerRecord<byte[], byte[]> record(String key, byte[] value) {
    return new ProducerRecord<>(cluster.topics().feeds(), key.getBytes(UTF_8), value);
  }
}
