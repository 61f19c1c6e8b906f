package dev.ferry.feeds.loading;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.expression.Expression;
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
      compile(check, fields, FieldType.BOOLEAN);
      if (rules.put(name, new Table.Rule(name, check.text(), rule.text("message"), warning))
          != null) {
        throw rule.error("there are two rules called \"" + name + "\"");
      }
    }
    return List.copyOf(rules.values());
  }

  static Expression compile(Setting source, List<Field> fields, FieldType type) {
    try {
      return Expression.compile(source.text(), fields, type);
    } catch (IllegalArgumentException e) {
      throw source.error(source.key() + ": " + e.getMessage());
    }
  }
}
