package dev.ferry.feeds.loading;

import dev.ferry.feeds.CursorType;
import dev.ferry.feeds.FeedException;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.Source;
import dev.ferry.feeds.Table;
import dev.ferry.report.Mode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A {@code source} that Ferry pulls from. */
final class PullSection {
  /** The keys of {@code source} that belong to a pull. */
  static final List<String> KEYS = List.of("http", "jdbc", "cursor");

  private static final Duration DEFAULT_OVERLAP = Duration.ofMinutes(5);

  private PullSection() {}

  static Source parse(Section source, Mode mode, List<Table> tables) {
    if (tables.size() > 1) {
      throw source.error("a pull fills one table, but this feed has several");
    }
    if (mode != Mode.UPSERT) {
      source.refuse("needs mode: upsert, as its overlap reads rows again", "cursor");
    }
    Table table = tables.getFirst();
    PullCursor cursor = source.find("cursor").map(found -> cursor(found, table)).orElse(null);
    return source.has("http")
        ? HttpSection.parse(source.require("http"), table, cursor)
        : JdbcSection.parse(source.require("jdbc"), cursor);
  }

  private static PullCursor cursor(Setting setting, Table table) {
    Section cursor = setting.section("field", "param", "overlap", "start", "stablePages");
    Setting name = cursor.require("field");
    Field field = name.fieldIn(table.fields());
    if (field.sensitive()) {
      throw name.error("a sensitive field cannot be the cursor, since reports show the cursor");
    }
    CursorType type =
        CursorType.of(field.type())
            .orElseThrow(() -> name.expected("a field of type datetime, date or integer"));
    return new PullCursor(
        field,
        cursor.find("param").map(Setting::text).orElse(field.name()),
        overlap(cursor.find("overlap"), type),
        cursor.find("start").map(start -> start(start, type)).orElse(null),
        cursor.flag("stablePages", false));
  }

  private static long overlap(Optional<Setting> given, CursorType type) {
    if (type == CursorType.INTEGER) {
      return given.map(overlap -> overlap.wholeNumber(0, Long.MAX_VALUE)).orElse(0L);
    }
    Duration overlap = given.map(Setting::duration).orElse(DEFAULT_OVERLAP);
    return type == CursorType.DATE
        ? overlap.plusDays(1).minusNanos(1).toDays()
        : TimeUnit.MICROSECONDS.convert(overlap);
  }

  private static long start(Setting setting, CursorType type) {
    String text = setting.text();
    try {
      return type.parse(text);
    } catch (FeedException e) {
      throw setting.error("start: " + e.getMessage());
    }
  }
}
