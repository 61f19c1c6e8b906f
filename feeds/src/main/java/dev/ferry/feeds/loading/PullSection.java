package dev.ferry.feeds.loading;

import dev.ferry.feeds.HttpSource;
import dev.ferry.feeds.JdbcSource;
import dev.ferry.feeds.Source;
import dev.ferry.feeds.Table;
import dev.ferry.report.Mode;
import java.util.List;

/** A {@code source} that Ferry pulls from. */
final class PullSection {
  /** The keys of {@code source} that belong to a pull. */
  static final List<String> KEYS = List.of("http", "jdbc", "cursor");

  private PullSection() {}

  static Source parse(Section source, Mode mode, List<Table> tables) {
    if (tables.size() > 1) {
      throw source.error("a pull fills one table, but this feed has several");
    }
    if (mode != Mode.UPSERT) {
      source.refuse("needs mode: upsert, as its overlap reads rows again", "cursor");
    }
    return source.has("http")
        ? new HttpSource(source.section("http", "url").require("url").textWithoutPassword())
        : new JdbcSource(source.section("jdbc", "url").require("url").textWithoutPassword());
  }
}
