package dev.ferry.feeds.loading;

import dev.ferry.feeds.Table;
import dev.ferry.feeds.Target;
import dev.ferry.report.Mode;
import java.util.List;

/** The {@code targets} of a feed. */
final class TargetSection {
  private TargetSection() {}

  static List<Target> parse(List<Setting> targets, String feed, Mode mode, List<Table> tables) {
    return targets.stream().map(TargetSection::target).toList();
  }

  private static Target target(Setting setting) {
    Section target = setting.section("name", "postgres");
    Section postgres = target.require("postgres").section("url", "table");
    return new Target(
        Names.identifier(target.require("name")), postgres.require("url").textWithoutPassword());
  }
}
