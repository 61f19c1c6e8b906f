package dev.ferry.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ferry.client.Change;
import dev.ferry.client.RunReader;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.TopicReader;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Target;
import dev.ferry.json.Json;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.report.TargetStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Waits for a feed's databases to take a run. Make it before sending the run: it believes only what
 * targets say after that, so a failure that has since been put right is not held against them.
 */
public final class TargetWatcher implements AutoCloseable {
  private final Cluster cluster;
  private final SchemaRegistry registry;
  private final Feed feed;
  private final @Nullable TopicReader statuses;

  public TargetWatcher(Cluster cluster, SchemaRegistry registry, Feed feed) {
    this.cluster = cluster;
    this.registry = registry;
    this.feed = feed;
    statuses =
        feed.targets().isEmpty() ? null : TopicReader.of(cluster, cluster.topics().targets());
    if (statuses != null) {
      statuses.skipToEnd();
    }
  }

  /** Waits until each target has what the report announces, and says why any has not. */
  public List<String> await(Report report, Duration timeout) {
    if (statuses == null || (report.status() != Status.DUPLICATE && Change.of(report).isEmpty())) {
      return List.of();
    }
    List<String> targets = feed.targets().stream().map(Target::name).toList();
    TargetWait wait = new TargetWait(targets, sequenceOf(report), Instant.now(), timeout);
    while (!wait.isOver(Instant.now())) {
      statuses.poll(
          Duration.ofSeconds(1),
          record -> {
            TargetStatus status = Json.read(record.value(), TargetStatus.class);
            if (status.feed().equals(feed.name())) {
              wait.hear(status, Instant.now());
            }
          });
    }
    return wait.problems();
  }

  /** A duplicate waits for the run that it repeats, so "run it again" tells how that one fared. */
  private long sequenceOf(Report report) {
    if (report.status() != Status.DUPLICATE) {
      return requireNonNull(report.sequence());
    }
    String original = requireNonNullElse(report.duplicateOf(), report.run());
    try (RunReader reader = new RunReader(cluster, registry, feed.name())) {
      return reader.available().stream()
          .filter(change -> change.report().run().equals(original))
          .mapToLong(Change::sequence)
          .max()
          .orElse(0);
    }
  }

  @Override
  public void close() {
    if (statuses != null) {
      statuses.close();
    }
  }
}
