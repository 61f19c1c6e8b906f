package dev.ferry.feeds.loading;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table's named {@code rules}. */
final class RuleSection {
  private RuleSection() {}

  static List<Table.Rule> parse(List<Setting> items, List<Field> fields) {
    Map<String, Table.Rule> rules = new LinkedHashMap<>();
    for (Setting item : items) {
      Section rule = item.section("name", "check", "message", "severity", "description");
      String name = Names.label(rule.require("name"));
      boolean warning =
          rule.find("severity")
              .map(found -> found.oneOf("error", "warning").equals("warning"))
              .orElse(false);
      Setting check = rule.require("check");
      if (rules.put(name, new Table.Rule(name, check.text(), rule.text("message"), warning))
          != null) {
        throw rule.error("there are two rules called \"" + name + "\"");
      }
    }
    return List.copyOf(rules.values());
  }
}
