package dev.ferry.feeds.loading;

import dev.ferry.feeds.Capacity;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.ManifestPolicy;
import dev.ferry.feeds.Schedule;
import dev.ferry.feeds.Table;
import dev.ferry.wire.Limits;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The terms that a whole run is held to: its manifest, its size and its time. */
final class RunSections {
  private static final Duration DEFAULT_WITHIN = Duration.ofHours(1);

  private RunSections() {}

  static ManifestPolicy manifest(Section feed, List<Table> tables) {
    Section manifest = feed.section("manifest", "deadline", "required", "trailer");
    return new ManifestPolicy(
        manifest
            .find("deadline")
            .map(Setting::positiveDuration)
            .orElse(ManifestPolicy.DEFAULTS.deadline()),
        manifest.flag("required", false),
        manifest.find("trailer").map(trailer -> trailer(trailer, tables)).orElse(null));
  }

  static Capacity capacity(Section feed) {
    Section capacity =
        feed.section("capacity", "minRows", "maxShrink", "maxRows", "maxBytes", "maxOpenRuns");
    Capacity defaults = Capacity.DEFAULTS;
    long maxRows =
        capacity
            .find("maxRows")
            .map(rows -> rows.wholeNumber(1, Long.MAX_VALUE))
            .orElse(defaults.maxRows());
    return new Capacity(
        capacity.find("minRows").map(rows -> rows.wholeNumber(0, maxRows)).orElse(null),
        capacity.find("maxShrink").map(RunSections::share).orElse(defaults.maxShrink()),
        maxRows,
        capacity.find("maxBytes").map(Setting::size).orElse(defaults.maxBytes()),
        capacity
            .find("maxOpenRuns")
            .map(runs -> runs.integer(1, 1_000_000))
            .orElse(defaults.maxOpenRuns()));
  }

  static Schedule schedule(Setting setting) {
    Section schedule = setting.section("cron", "zone", "within");
    Setting cron = schedule.require("cron");
    try {
      return new CronSchedule(
          cron.text(),
          schedule.find("zone").map(Setting::zone).orElse(ZoneOffset.UTC),
          schedule.find("within").map(Setting::positiveDuration).orElse(DEFAULT_WITHIN));
    } catch (IllegalArgumentException e) {
      throw cron.error("cron: " + e.getMessage());
    }
  }

  private static double share(Setting share) {
    return share.text().matches("(100|[0-9]{1,2}(\\.[0-9]+)?)%")
        ? Double.parseDouble(share.text().replace("%", "")) / 100
        : share.number(0, 1);
  }

  private static ManifestPolicy.Trailer trailer(Setting setting, List<Table> tables) {
    Section trailer = setting.section("match", "countColumn", "countOffset", "totals");
    List<Field> fields = tables.stream().flatMap(table -> table.fields().stream()).toList();
    Map<String, Integer> totals = new TreeMap<>();
    for (Setting total : trailer.entries("totals")) {
      Field field = total.keyFieldIn(fields);
      if (!field.type().isNumeric()) {
        throw total.error(
            "a total is a sum of numbers, but \"" + field.name() + "\" is a " + field.type());
      }
      totals.put(field.name(), total.integer(1, Limits.COLUMNS));
    }
    if (!trailer.has("countColumn")) {
      trailer.refuse("needs countColumn", "countOffset");
    }
    return new ManifestPolicy.Trailer(
        ConstraintSection.pattern(trailer.require("match")),
        trailer.find("countColumn").map(column -> column.integer(1, Limits.COLUMNS)).orElse(null),
        trailer.find("countOffset").map(offset -> offset.integer(-1_000, 1_000)).orElse(0),
        Collections.unmodifiableMap(totals));
  }
}
