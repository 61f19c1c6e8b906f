package dev.ferry.intake.pulls;

import dev.ferry.cluster.Cluster;
import dev.ferry.feeds.CursorType;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.PullSource;
import dev.ferry.intake.RunInput;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** Pulls one feed, each time from the cursor that the ledger holds. Not thread-safe. */
public final class Puller {
  private final Feed feed;
  private final @Nullable PullCursor cursor;
  private final LedgerTail<String> ledger;
  private final Environment environment;
  private final Path spoolDirectory;

  /**
   * Reads nothing yet.
   *
   * @param spoolDirectory where an incremental pull keeps its rows until it has them all
   * @throws FeedException if the feed has no API or SQL source
   */
  public Puller(
      Feed feed, Cluster cluster, Admin admin, Environment environment, Path spoolDirectory) {
    this.feed = feed;
    this.environment = environment;
    this.spoolDirectory = spoolDirectory;
    cursor = sourceOf(feed).cursor();
    ledger =
        new LedgerTail<>(cluster, admin, feed.name(), Puller::cursorOf, (earlier, later) -> later);
  }

  /**
   * The feed's API or SQL source.
   *
   * @throws FeedException if it has none
   */
  public static PullSource sourceOf(Feed feed) {
    if (feed.source() instanceof PullSource source) {
      return source;
    }
    throw new FeedException("feed " + feed.name() + " has no `http` or `jdbc` source to pull");
  }

  /**
   * The pull, ready to be sent.
   *
   * @throws FeedException if the request's {@code from} cannot be used
   */
  public RunInput prepare(PullRequest request) {
    String current = cursor == null ? null : ledger.latest().orElse(null);
    if (request.from() != null) {
      checkRewind(request.from(), current);
    }
    return new Pull(feed, request, current, environment, spoolDirectory);
  }

  private void checkRewind(String from, @Nullable String current) {
    if (cursor == null) {
      throw new FeedException("feed " + feed.name() + " has no cursor to rewind");
    }
    if (cursor.type().parse(from) > limitOfRewind(cursor.type(), current)) {
      throw new FeedException(
          "%s is after the cursor of feed %s, %s: the rows between them would be skipped"
              .formatted(from, feed.name(), current));
    }
  }

  private static long limitOfRewind(CursorType type, @Nullable String current) {
    try {
      return current == null ? Long.MAX_VALUE : type.parse(current);
    } catch (FeedException _) {
      // The feed has changed to a cursor of another type, which this rewind is to set.
      return Long.MAX_VALUE;
    }
  }

  private static Optional<String> cursorOf(Report report) {
    return Optional.ofNullable(report.status() == Status.ACCEPTED ? report.cursor() : null);
  }
}
