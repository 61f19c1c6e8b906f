package dev.ferry.feeds;

import org.jspecify.annotations.Nullable;

/** A source that Ferry asks for rows, on the feed's schedule or with {@code ferry pull}. */
public sealed interface PullSource extends Source permits HttpSource, JdbcSource {

  /** Null where each pull reads everything. */
  @Nullable PullCursor cursor();
}
