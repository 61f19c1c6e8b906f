package dev.ferry.feeds;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON API.
 *
 * @param records a JSON Pointer to each page's array of records; empty if the page is that array
 * @param total the {@linkplain Paging place} where a page says how many records there are in all
 * @param timeout for one request, up to the last byte of its answer
 * @param retries how often one request is repeated
 * @param otherOrigins where links and redirects may lead besides the origin of {@code url}
 */
public record HttpSource(
    String url,
    Map<String, String> headers,
    String records,
    @Nullable String total,
    Paging paging,
    Duration timeout,
    int retries,
    @Nullable Double requestsPerSecond,
    List<String> otherOrigins,
    @Nullable PullCursor cursor)
    implements PullSource {}
