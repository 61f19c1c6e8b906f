package dev.ferry.validator.keys;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.report.Code;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The key sets that a feed needs collected, and the checks that are made on them. */
public final class KeyPlan {

  /** One check; {@code keys} are the ones whose rows it can fault. */
  sealed interface Check {
    KeySet keys();
  }

  /** No key twice. A field that is both unique and the primary key has both codes. */
  record Unique(KeySet keys, List<Code> codes) implements Check {}

  record Reference(KeySet keys, KeySet referenced) implements Check {}

  private final List<KeySet> sets = new ArrayList<>();
  private final List<Check> checks = new ArrayList<>();

  public KeyPlan(Feed feed) {
    for (Table table : feed.tables()) {
      Map<List<String>, List<Code>> unique = new LinkedHashMap<>();
      for (Field field : table.fields()) {
        if (field.constraints().unique()) {
          unique.put(List.of(field.name()), new ArrayList<>(List.of(Code.UNIQUE)));
        }
      }
      if (!table.primaryKey().isEmpty()) {
        unique.computeIfAbsent(table.primaryKey(), _ -> new ArrayList<>()).add(Code.PRIMARY_KEY);
      }
      unique.forEach((fields, codes) -> checks.add(new Unique(set(table, fields), codes)));
      for (Table.ForeignKey key : table.foreignKeys()) {
        KeySet referenced = set(feed.table(key.table()), key.referencedFields());
        checks.add(new Reference(set(table, key.fields()), referenced));
      }
    }
  }

  List<KeySet> setsOf(Table table) {
    return sets.stream().filter(set -> set.table().name().equals(table.name())).toList();
  }

  List<Check> checks() {
    return checks;
  }

  private KeySet set(Table table, List<String> fields) {
    for (KeySet set : setsOf(table)) {
      if (set.fields().equals(fields)) {
        return set;
      }
    }
    KeySet set = new KeySet(sets.size(), table, fields);
    sets.add(set);
    return set;
  }
}
