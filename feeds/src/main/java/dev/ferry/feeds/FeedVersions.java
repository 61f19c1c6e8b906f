package dev.ferry.feeds;

import java.util.List;
import java.util.Optional;

/** Finds a feed's definition by name or by version. Implementations are thread-safe. */
public interface FeedVersions {

  /** The version that a run starting now is pinned to; empty if the feed was never deployed. */
  Optional<Feed> current(String name);

  /** The current version of every feed, by name; it may lag a deployment by a moment. */
  List<Feed> all();

  /** The definition with this hash, which must have been deployed. */
  Feed version(String version);

  /** Just these feeds, for work that needs no Kafka. */
  static FeedVersions of(Feed... feeds) {
    List<Feed> all = List.of(feeds);
    return new FeedVersions() {
      @Override
      public Optional<Feed> current(String name) {
        return all.stream().filter(feed -> feed.name().equals(name)).findFirst();
      }

      @Override
      public List<Feed> all() {
        return all;
      }

      @Override
      public Feed version(String version) {
        return all.stream()
            .filter(feed -> feed.version().equals(version))
            .findFirst()
            .orElseThrow();
      }
    };
  }
}
