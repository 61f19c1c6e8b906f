package dev.ferry.postgres;

import dev.ferry.client.History;
import dev.ferry.cluster.Cluster;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.Target;
import dev.ferry.registry.SchemaRegistry;
import java.sql.SQLException;

/** Rebuilds targets from their feed's history. A running pipeline need not be stopped for it. */
public final class Replay implements AutoCloseable {
  private final FeedVersions versions;
  private final Feed feed;
  private final LedgerRuns runs;
  private final Environment environment = Environment.ofProcess();

  /** A target could not be rebuilt. The message is safe to show. */
  public static final class Failed extends Exception {
    private static final long serialVersionUID = 1;

    private Failed(String message) {
      super(message);
    }
  }

  public Replay(Cluster cluster, SchemaRegistry registry, FeedVersions versions, Feed feed) {
    this.versions = versions;
    this.feed = feed;
    runs = new LedgerRuns(cluster, registry, feed.name());
  }

  /**
   * Rebuilds the target's tables in one transaction, and returns the history that they now hold.
   */
  public History into(Target target) throws Failed {
    runs.refresh();
    try (Sql sql = Database.connect(target, environment)) {
      return new Loader(sql, feed, target, runs, versions).replay();
    } catch (SQLException | RuntimeException e) {
      throw new Failed(Failure.of(e, feed, target, environment).describe(feed.name()));
    }
  }

  @Override
  public void close() {
    runs.close();
  }
}
