package dev.ferry.feeds.loading;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.Transform;
import dev.ferry.feeds.expression.Expression;
import dev.ferry.wire.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A table's {@code transform}. */
final class TransformSection {
  private TransformSection() {}

  /** {@code kept} names the fields that readers of the feed cannot do without. */
  static Transform parse(Setting setting, List<Field> fields, List<String> kept) {
    Section transform = setting.section("rename", "drop", "add");
    Set<String> drop = new HashSet<>();
    for (Setting name : transform.list("drop")) {
      if (kept.contains(name.text())) {
        throw name.error(
            "\"" + name.text() + "\" is a key or the versionField, and cannot be dropped");
      }
      drop.add(name.fieldIn(fields).name());
    }
    Map<String, String> rename = new HashMap<>();
    for (Setting entry : transform.entries("rename")) {
      if (drop.contains(entry.key())) {
        throw entry.error("\"" + entry.key() + "\" is both dropped and renamed");
      }
      rename.put(entry.keyFieldIn(fields).name(), Names.label(entry));
    }
    Map<String, String> published = new HashMap<>();
    for (Field field : fields) {
      if (!drop.contains(field.name())) {
        Names.claim(published, rename.getOrDefault(field.name(), field.name()), setting);
      }
    }
    List<Transform.Computed> add = new ArrayList<>();
    for (Setting item : transform.list("add")) {
      Transform.Computed computed = computed(item, fields);
      Names.claim(published, computed.field().name(), item);
      add.add(computed);
    }
    if (published.isEmpty() || published.size() > Limits.COLUMNS) {
      throw setting.error("a published row has from 1 to " + Limits.COLUMNS + " fields");
    }
    return new Transform(Map.copyOf(rename), Set.copyOf(drop), List.copyOf(add));
  }

  private static Transform.Computed computed(Setting item, List<Field> fields) {
    Section section =
        item.section(
            "name", "type", "precision", "scale", "value", "sensitive", "title", "description");
    Setting value = section.require("value");
    Expression expression = RuleSection.compile(value, fields, FieldSection.typeOf(section));
    boolean sensitive = section.flag("sensitive", false) || expression.readsSensitiveField();
    return new Transform.Computed(FieldSection.computed(section, sensitive), value.text());
  }
}
