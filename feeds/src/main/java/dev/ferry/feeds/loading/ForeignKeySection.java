package dev.ferry.feeds.loading;

import static java.util.Objects.requireNonNull;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One of a table's {@code foreignKeys}, as Table Schema writes it. */
final class ForeignKeySection {
  private ForeignKeySection() {}

  static Table.ForeignKey parse(
      Setting setting, String ownTable, List<Field> ownFields, Map<String, List<Field>> tables) {
    Section key = setting.section("fields", "reference");
    Section reference = key.require("reference").section("resource", "table", "fields");
    if (reference.has("resource")) {
      reference.refuse("means the same as resource; keep one", "table");
    }
    String table =
        reference
            .find("resource")
            .or(() -> reference.find("table"))
            .map(name -> tableCalled(name, ownTable, tables.keySet()))
            .orElse(ownTable);
    List<Field> from = key.require("fields").fieldsIn(ownFields);
    List<Field> to = reference.require("fields").fieldsIn(requireNonNull(tables.get(table)));
    if (from.isEmpty() || from.size() != to.size()) {
      throw key.error(
          "a foreign key and its reference need the same number of fields, at least one");
    }
    for (int i = 0; i < from.size(); i++) {
      requireSameType(from.get(i), to.get(i), key);
    }
    return new Table.ForeignKey(namesOf(from), table, namesOf(to));
  }

  private static String tableCalled(Setting name, String ownTable, Set<String> tables) {
    if (name.text().isEmpty() || (name.text().equals("self") && !tables.contains("self"))) {
      return ownTable;
    }
    if (ownTable.isEmpty()) {
      throw name.error(
          "foreign keys hold within a run, so \""
              + name.text()
              + "\" must be among this feed's tables;"
              + " leave resource out to refer to the same table");
    }
    return name.oneOf(tables.toArray(String[]::new));
  }

  private static void requireSameType(Field from, Field to, Section key) {
    if (from.type() != to.type() || from.scale() != to.scale()) {
      throw key.error(
          "\"%s\" (%s) cannot refer to \"%s\" (%s); give both the same type"
              .formatted(from.name(), from.typeName(), to.name(), to.typeName()));
    }
  }

  private static List<String> namesOf(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }
}
