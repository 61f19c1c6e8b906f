package dev.ferry.catalog;

import static java.util.Objects.requireNonNull;

import dev.ferry.cluster.Futures;
import dev.ferry.cluster.Topics;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Table;
import dev.ferry.stage.CoreTopology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Creates Ferry's topics, and refuses existing ones whose settings would break a promise. */
public final class TopicSetup {
  public static final int DEFAULT_PARTITIONS = 4;
  private static final int REPLICAS = 3;

  /** How many partitions a topic must have. */
  private enum Width {
    ONE,
    ANY,
    /** As many as the ledger, since a feed has the same partition in each. */
    BY_FEED
  }

  private record Wanted(String name, TopicKind kind, Width width) {}

  /**
   * A pipeline's topics as they are.
   *
   * @param ledgerId changes if the ledger is deleted and made again
   */
  public record Layout(int partitions, Uuid ledgerId) {}

  private final Admin admin;
  private final Topics topics;

  public TopicSetup(Admin admin, Topics topics) {
    this.admin = admin;
    this.topics = topics;
  }

  /** Makes sure of the pipeline's topics; {@code partitions} counts only if the ledger is new. */
  public Layout ensurePipeline(int partitions) {
    ensure(List.of(new Wanted(topics.runs(), TopicKind.LOG, Width.ANY)), partitions);
    TopicDescription ledger = requireNonNull(describe(List.of(topics.runs())).get(topics.runs()));
    ensure(
        List.of(
            new Wanted(topics.events(), TopicKind.EVENTS, Width.ANY),
            new Wanted(topics.intake(), TopicKind.LOG, Width.BY_FEED),
            new Wanted(topics.normalized(), TopicKind.LOG, Width.BY_FEED),
            new Wanted(topics.validated(), TopicKind.LOG, Width.BY_FEED),
            new Wanted(changelog("normalizer"), TopicKind.TABLE, Width.BY_FEED),
            new Wanted(changelog("validator"), TopicKind.TABLE, Width.BY_FEED),
            new Wanted(topics.rejected(), TopicKind.REJECTIONS, Width.BY_FEED),
            new Wanted(topics.open(), TopicKind.TABLE, Width.ONE),
            new Wanted(topics.targets(), TopicKind.TABLE, Width.ONE),
            new Wanted(topics.feeds(), TopicKind.TABLE, Width.ONE),
            new Wanted(topics.schemas(), TopicKind.LOG, Width.ONE)),
        ledger.partitions().size());
    return new Layout(ledger.partitions().size(), ledger.topicId());
  }

  /** Looks at a pipeline that someone else has set up. */
  public Layout existingPipeline() {
    try {
      TopicDescription ledger =
          requireNonNull(
              Futures.await(admin.describeTopics(List.of(topics.runs())).allTopicNames())
                  .get(topics.runs()));
      return new Layout(ledger.partitions().size(), ledger.topicId());
    } catch (UnknownTopicOrPartitionException _) {
      throw new SetupException(
          "this cluster has no topic "
              + topics.runs()
              + "; start `ferry serve` on it, or check --prefix");
    }
  }

  /** Makes sure of the feeds' output topics. A new one has one partition, which keeps row order. */
  public void ensureOutputs(List<Feed> feeds) {
    List<Wanted> outputs = new ArrayList<>();
    for (Feed feed : feeds) {
      for (Table table : feed.tables()) {
        String name = topics.accepted(feed.name(), table.name());
        outputs.add(new Wanted(name, TopicKind.OUTPUT, Width.ANY));
      }
    }
    ensure(outputs, 1);
  }

  private String changelog(String application) {
    return topics.name(application) + "-" + CoreTopology.STORE + "-changelog";
  }

  private void ensure(List<Wanted> wanted, int partitions) {
    Set<String> existing = new HashSet<>(Futures.await(admin.listTopics().names()));
    List<Wanted> missing = wanted.stream().filter(t -> !existing.contains(t.name)).toList();
    if (!missing.isEmpty()) {
      existing.addAll(create(missing, partitions));
      // The controller answers before the brokers know, and the caller is about to use the topics.
      describe(missing.stream().map(Wanted::name).toList());
    }
    check(wanted.stream().filter(topic -> existing.contains(topic.name)).toList(), partitions);
  }

  /** Returns the names of the topics that another process made first. */
  private List<String> create(List<Wanted> missing, int partitions) {
    int replicas = Math.min(REPLICAS, Futures.await(admin.describeCluster().nodes()).size());
    List<NewTopic> requests = new ArrayList<>();
    for (Wanted topic : missing) {
      int count = topic.width == Width.ONE ? 1 : partitions;
      requests.add(
          new NewTopic(topic.name, count, (short) replicas).configs(topic.kind.settings(replicas)));
    }
    List<String> raced = new ArrayList<>();
    admin
        .createTopics(requests)
        .values()
        .forEach((name, created) -> {
          try {
            Futures.await(created);
          } catch (TopicExistsException _) {
            raced.add(name);
          }
        });
    return raced;
  }

  private void check(List<Wanted> existing, int partitions) {
    var descriptions = describe(existing.stream().map(Wanted::name).toList());
    var configs =
        Futures.await(
            admin.describeConfigs(existing.stream().map(TopicSetup::resource).toList()).all());
    List<String> faults = new ArrayList<>();
    for (Wanted topic : existing) {
      List<TopicPartitionInfo> actual = requireNonNull(descriptions.get(topic.name)).partitions();
      int needed = topic.width == Width.ONE ? 1 : partitions;
      if (topic.width != Width.ANY && actual.size() != needed) {
        faults.add(topic.name + " has " + actual.size() + " partitions, but needs " + needed);
      }
      topic
          .kind
          .faults(requireNonNull(configs.get(resource(topic))), actual.getFirst().replicas().size())
          .forEach(fault -> faults.add(topic.name + " has " + fault));
    }
    if (!faults.isEmpty()) {
      throw new SetupException(
          "these topic settings could lose or repeat rows; change them and start again:\n  "
              + String.join("\n  ", faults));
    }
  }

  /** Waits for topics that are so new that not every broker knows them. */
  private Map<String, TopicDescription> describe(List<String> names) {
    for (int tries = 1; ; tries++) {
      try {
        return Futures.await(admin.describeTopics(names).allTopicNames());
      } catch (UnknownTopicOrPartitionException e) {
        if (tries == 500) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      }
    }
  }

  private static ConfigResource resource(Wanted topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic.name);
  }
}
