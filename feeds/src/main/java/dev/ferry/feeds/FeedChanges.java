package dev.ferry.feeds;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells which changes to a deployed feed would hurt its readers. Avro's own check is not enough: it
 * calls a change of scale compatible, and then reads 1.50 as 0.0150.
 */
public final class FeedChanges {
  private static final String NEW_FEED = "deploy the new definition under a new feed name";

  private FeedChanges() {}

  /** Why {@code next} cannot follow {@code deployed}, and what to do instead; empty if it can. */
  public static List<String> refusals(Feed deployed, Feed next) {
    List<String> refusals = new ArrayList<>();
    if (deployed.mode() != next.mode()) {
      refusals.add(
          "mode changes from %s to %s, which would change what earlier runs mean; keep it, or %s"
              .formatted(deployed.mode(), next.mode(), NEW_FEED));
    }
    for (Table before : deployed.tables()) {
      Table after = next.findTable(before.name()).orElse(null);
      if (after != null) {
        String where = before.name().isEmpty() ? "" : "table " + before.name() + ": ";
        refusals(before, after).forEach(refusal -> refusals.add(where + refusal));
      } else if (before.name().isEmpty()) {
        refusals.add("fields become tables, which have other topics; keep them, or " + NEW_FEED);
      } else {
        refusals.add("table " + before.name() + " is removed; keep it, or " + NEW_FEED);
      }
    }
    return refusals;
  }

  private static List<String> refusals(Table before, Table after) {
    List<String> refusals = new ArrayList<>();
    if (!before.outputKey().equals(after.outputKey())) {
      refusals.add(
          "primaryKey changes from %s to %s, so new rows would not match earlier ones; keep it, or %s"
              .formatted(before.outputKey(), after.outputKey(), NEW_FEED));
    }
    Map<String, Field> added = new LinkedHashMap<>();
    after.outputFields().forEach(field -> added.put(field.name(), field));
    for (Field field : before.outputFields()) {
      String refusal = refusal(field, added.remove(field.name()));
      if (refusal != null) {
        refusals.add("field " + field.name() + " " + refusal);
      }
    }
    for (Field field : added.values()) {
      if (field.required()) {
        refusals.add("field " + field.name() + " is new and required, " + useARule(field));
      }
    }
    return refusals;
  }

  private static @Nullable String refusal(Field before, @Nullable Field after) {
    if (after == null) {
      return "is removed or renamed, but readers rely on it; keep it (with optionalColumn: true if"
          + " it is no longer sent, or aliases if its column has a new label), or "
          + NEW_FEED;
    }
    if (before.type() != after.type() || before.scale() != after.scale()) {
      return "changes type from %s to %s, so readers would misread its values; add a field with another name, or %s"
          .formatted(before.typeName(), after.typeName(), NEW_FEED);
    }
    if (after.precision() < before.precision()) {
      return "loses precision (%s to %s), so earlier values may not fit; keep it and set a maximum"
          .formatted(before.precision(), after.precision());
    }
    if (after.required() && !before.required()) {
      return "becomes required, " + useARule(after);
    }
    if (before.required() && !after.required()) {
      return "becomes optional, but readers count on a value; keep it required and give it a default, or "
          + NEW_FEED;
    }
    return null;
  }

  private static String useARule(Field field) {
    return "but earlier rows may have no value for it; leave it optional and add a rule that checks "
        + AvroNames.of(field.name())
        + " != null";
  }
}
