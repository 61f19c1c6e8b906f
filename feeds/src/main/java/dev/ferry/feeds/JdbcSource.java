package dev.ferry.feeds;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A SQL query.
 *
 * @param countQuery gives the number of rows that {@code query} must give
 * @param fetchSize how many rows are held at a time
 * @param timeout how long the database may stay silent
 */
public record JdbcSource(
    String url,
    @Nullable String user,
    @Nullable String password,
    SqlQuery query,
    @Nullable SqlQuery countQuery,
    int fetchSize,
    Duration timeout,
    @Nullable PullCursor cursor)
    implements PullSource {}
