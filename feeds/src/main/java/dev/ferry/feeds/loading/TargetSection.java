package dev.ferry.feeds.loading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Suggestions;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.Target;
import dev.ferry.feeds.Target.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The {@code targets} of a feed. */
final class TargetSection {
  /** PostgreSQL would cut a longer name, and say nothing. */
  private static final int NAME_BYTES = 63;

  private static final Pattern URL_START =
      Pattern.compile("jdbc:postgresql:|postgres(ql)?://|\\$\\{env:");
  private static final Pattern RESERVED_COLUMN =
      Pattern.compile("_ferry_.*|tableoid|[xc]min|[xc]max|ctid");

  private TargetSection() {}

  static List<Target> parse(List<Setting> settings, String feed, List<Table> tables) {
    Map<String, Target> targets = new LinkedHashMap<>();
    for (Setting setting : settings) {
      Target target = target(setting, feed, tables);
      if (targets.put(target.name(), target) != null) {
        throw setting.error("there are two targets called \"" + target.name() + "\"");
      }
      tables.forEach(table -> table.outputFields().forEach(field -> checkColumn(field, setting)));
    }
    return List.copyOf(targets.values());
  }

  private static Target target(Setting setting, String feed, List<Table> tables) {
    Section target = setting.section("name", "postgres");
    Section postgres =
        target
            .require("postgres")
            .section("url", "user", "password", "schema", "table", "tables", "overwrite");
    Setting url = postgres.require("url");
    if (!URL_START.matcher(Passwords.url(url)).lookingAt()) {
      throw url.error(
          "url: expected jdbc:postgresql://HOST/DATABASE, postgresql://HOST/DATABASE or ${env:NAME}");
    }
    return new Target(
        Names.identifier(target.require("name")),
        url.text(),
        postgres.text("user"),
        postgres.find("password").map(Passwords::secret).orElse(null),
        tableNames(postgres, feed, tables),
        postgres.flag("overwrite", false));
  }

  private static Map<String, TableName> tableNames(
      Section postgres, String feed, List<Table> tables) {
    List<String> known = tables.stream().map(Table::name).toList();
    Map<String, String> given = new HashMap<>();
    if (known.contains("")) {
      postgres.refuse("is for a feed of several tables; use \"table\"", "tables");
      given.put("", requireNonNullElse(postgres.text("table"), feed));
    } else {
      postgres.refuse("is for a feed of one table; use \"tables\"", "table");
    }
    for (Setting entry : postgres.entries("tables")) {
      if (!known.contains(entry.key())) {
        throw entry.error(
            "there is no table \""
                + entry.key()
                + "\"; "
                + Suggestions.nearest(entry.key(), known));
      }
      given.put(entry.key(), entry.text());
    }
    Map<String, TableName> names = new HashMap<>();
    for (String table : known) {
      TableName name = tableName(given.getOrDefault(table, table), postgres);
      if (names.containsValue(name)) {
        throw postgres.error("two tables of the feed would go to \"" + name.name() + "\"");
      }
      names.put(table, name);
    }
    return Map.copyOf(names);
  }

  private static TableName tableName(String text, Section postgres) {
    int dot = text.indexOf('.');
    String schema = dot < 0 ? postgres.text("schema") : text.substring(0, dot);
    String table = text.substring(dot + 1);
    for (String name : schema == null ? List.of(table) : List.of(schema, table)) {
      if (!fitsPostgres(name) || name.startsWith("_ferry_") || Environment.isReferredToIn(name)) {
        throw postgres.error(
            "\"%s\" cannot name a schema or table: that takes 1 to %s bytes, with no ${env:…} and no _ferry_ in front"
                .formatted(name, NAME_BYTES));
      }
    }
    return new TableName(schema, table);
  }

  private static void checkColumn(Field field, Setting target) {
    boolean reserved = RESERVED_COLUMN.matcher(field.name()).matches();
    if (reserved || !fitsPostgres(field.name())) {
      throw target.error(
          "field \"%s\" cannot name a column, as %s; rename it under transform"
              .formatted(
                  field.name(),
                  reserved
                      ? "that name is reserved"
                      : "PostgreSQL takes at most " + NAME_BYTES + " bytes"));
    }
  }

  private static boolean fitsPostgres(String name) {
    return !name.isEmpty() && name.indexOf(0) < 0 && name.getBytes(UTF_8).length <= NAME_BYTES;
  }
}
