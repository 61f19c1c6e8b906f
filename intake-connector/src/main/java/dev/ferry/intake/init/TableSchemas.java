package dev.ferry.intake.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ferry.feeds.FieldType;
import dev.ferry.intake.init.FeedDraft.FieldDraft;
import dev.ferry.intake.init.FeedDraft.TableDraft;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries a Table Schema over into a feed, and says what cannot be carried. */
final class TableSchemas {
  private static final List<String> NUMBER_KEYS = List.of("decimalChar", "groupChar");
  private static final List<String> RANGE = List.of("minimum", "maximum");

  private final Set<String> resources;
  private final Dialogue dialogue;

  TableSchemas(Set<String> resources, Dialogue dialogue) {
    this.resources = resources;
    this.dialogue = dialogue;
  }

  TableDraft draft(JsonNode schema, String resource, ObjectNode before) {
    FieldNames names = new FieldNames();
    List<FieldDraft> fields =
        schema.path("fields").valueStream().map(field -> field(field, names)).toList();
    ObjectNode after = FeedDraft.settings();
    copy(schema, List.of("primaryKey", "missingValues"), after);
    List<String> comments = new ArrayList<>();
    for (JsonNode key : schema.path("foreignKeys")) {
      String target = key.path("reference").path("resource").asText();
      boolean self = target.isEmpty() || target.equals(resource) || target.equals("self");
      if (self || resources.contains(target)) {
        ObjectNode kept = after.withArrayProperty("foreignKeys").addObject();
        copy(key, List.of("fields"), kept);
        ObjectNode reference = kept.putObject("reference");
        reference.put("resource", self ? "" : FeedDraft.identifier(target));
        copy(key.path("reference"), List.of("fields"), reference);
      } else {
        comments.add("The foreign key to " + target + " is left out: that table is not here.");
      }
    }
    if (schema.has("uniqueKeys")) {
      comments.add("uniqueKeys is left out; use primaryKey, or unique on a field.");
    }
    comments.forEach(dialogue::warn);
    return new TableDraft(comments, before, fields, after);
  }

  /** Descriptors may give one text in place of a list. */
  static List<String> listOf(JsonNode value) {
    return value.isTextual()
        ? List.of(value.asText())
        : value.valueStream().map(JsonNode::asText).toList();
  }

  private FieldDraft field(JsonNode source, FieldNames names) {
    String label = source.path("name").asText();
    String given = source.path("type").asText("string");
    FieldType type = source.path("bareNumber").asBoolean(true) ? typeOf(given) : FieldType.STRING;
    ObjectNode field = names.fieldFor(label, type);
    boolean asGiven = type.toString().equals(given);
    String format = source.path("format").asText("default").replaceFirst("^fmt:", "");
    if (asGiven && !format.equals("default") && (type.isTemporal() || type == FieldType.STRING)) {
      field.put("format", format);
    }
    copy(source, type.isNumeric() ? NUMBER_KEYS : List.of(), field);
    copy(source, List.of("missingValues"), field);
    if (type == FieldType.BOOLEAN) {
      copy(source, List.of("trueValues", "falseValues"), field);
    }
    List<String> lost = carryConstraints(source, asGiven ? type : null, field);
    if (!asGiven && !given.equals("any")) {
      lost.add(0, "the type " + given);
    }
    if (lost.isEmpty()) {
      return new FieldDraft(
          field, source.path("description").asText(source.path("title").asText()));
    }
    String doubt = "not checked: " + String.join(", ", lost);
    dialogue.warn(label + ": " + doubt);
    return new FieldDraft(field, doubt);
  }

  /** Returns the names of the constraints that a field of this type cannot have. */
  private static List<String> carryConstraints(
      JsonNode source, @Nullable FieldType type, ObjectNode field) {
    List<String> keys = new ArrayList<>(List.of("required", "unique"));
    if (type != null) {
      keys.add("enum");
      boolean ordered = type.isNumeric() || type.isTemporal() || type == FieldType.YEAR;
      keys.addAll(ordered ? RANGE : List.of());
      keys.addAll(
          type == FieldType.STRING ? List.of("minLength", "maxLength", "pattern") : List.of());
    }
    ObjectNode constraints = FeedDraft.settings();
    copy(source.path("constraints"), keys, constraints);
    if (type != null && !constraints.has("enum")) {
      for (JsonNode category : source.path("categories")) {
        constraints
            .withArrayProperty("enum")
            .add(category.has("value") ? category.get("value") : category);
      }
    }
    if (!constraints.isEmpty()) {
      field.set("constraints", constraints);
    }
    List<String> lost = new ArrayList<>();
    source.path("constraints").fieldNames().forEachRemaining(lost::add);
    lost.removeAll(keys);
    return lost;
  }

  private static FieldType typeOf(String name) {
    return Arrays.stream(FieldType.values())
        .filter(type -> type != FieldType.DECIMAL && type.toString().equals(name))
        .findFirst()
        .orElse(FieldType.STRING);
  }

  private static void copy(JsonNode from, List<String> keys, ObjectNode to) {
    keys.stream().filter(from::hasNonNull).forEach(key -> to.set(key, from.get(key)));
  }
}
