package dev.ferry.intake.events;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Table;
import dev.ferry.wire.Attempt;
import org.jspecify.annotations.Nullable;

/**
 * The part that some rows belong to.
 *
 * @param table empty in a feed of one table
 */
record Destination(Attempt attempt, String table, String part) {
  private static final String DEFAULT_PART = "events";

  /** Fills in what an event or a manifest left out. */
  static Destination of(Feed feed, Attempt attempt, @Nullable String table, @Nullable String part) {
    if (table != null && feed.findTable(Address.checked("table", table)).isEmpty()) {
      throw new BadEvent("feed " + feed.name() + " has no table `" + table + "`" + choices(feed));
    }
    String name = part != null ? Address.checked("part", part) : table;
    return new Destination(
        attempt,
        table != null ? table : tableOf(feed, part).name(),
        requireNonNullElse(name, DEFAULT_PART));
  }

  private static Table tableOf(Feed feed, @Nullable String part) {
    return feed.tableFor(requireNonNullElse(part, DEFAULT_PART))
        .orElseThrow(() -> new BadEvent("`table` is needed" + choices(feed)));
  }

  private static String choices(Feed feed) {
    String names = feed.tables().stream().map(Table::name).collect(joining(", "));
    return names.isEmpty() ? "; leave `table` out" : "; the feed's tables are " + names;
  }
}
