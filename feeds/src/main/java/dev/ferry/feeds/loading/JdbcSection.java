package dev.ferry.feeds.loading;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.JdbcSource;
import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.SqlQuery;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A source's {@code jdbc}. */
final class JdbcSection {
  private static final int DEFAULT_FETCH_SIZE = 10_000;
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);
  private static final Duration MAX_TIMEOUT = Duration.ofDays(1);

  private JdbcSection() {}

  static JdbcSource parse(Setting setting, @Nullable PullCursor cursor) {
    Section jdbc =
        setting.section("url", "user", "password", "query", "countQuery", "fetchSize", "timeout");
    return new JdbcSource(
        Passwords.url(jdbc.require("url")),
        jdbc.text("user"),
        jdbc.find("password").map(Passwords::secret).orElse(null),
        query(jdbc.require("query"), cursor),
        jdbc.find("countQuery").map(count -> query(count, cursor)).orElse(null),
        jdbc.find("fetchSize").map(size -> size.integer(1, 1_000_000)).orElse(DEFAULT_FETCH_SIZE),
        jdbc.find("timeout").map(JdbcSection::timeout).orElse(DEFAULT_TIMEOUT),
        cursor);
  }

  private static SqlQuery query(Setting setting, @Nullable PullCursor cursor) {
    if (Environment.isReferredToIn(setting.text())) {
      throw setting.error(
          setting.key() + ": nothing is pasted into SQL, so it cannot hold ${env:…}");
    }
    SqlQuery query = SqlQuery.of(setting.text(), cursor == null ? null : cursor.param());
    if (cursor != null && query.placeholders() == 0) {
      throw setting.error(
          "%s does not use the cursor; add a condition such as: where %s >= :%s"
              .formatted(setting.key(), cursor.field().name(), cursor.param()));
    }
    return query;
  }

  private static Duration timeout(Setting setting) {
    if (setting.positiveDuration().compareTo(MAX_TIMEOUT) > 0) {
      throw setting.expected("a duration of at most 1d");
    }
    return setting.positiveDuration();
  }
}
