package dev.ferry.intake.init;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ferry.feeds.AvroNames;
import dev.ferry.feeds.FieldType;
import java.util.HashSet;
import java.util.Set;

/** Names the fields of one table, so that no two have the same name in Avro. */
final class FieldNames {
  private final Set<String> taken = new HashSet<>();

  /** The label itself where that is free, else the label with a number. */
  String claim(String label) {
    String name = label;
    for (int number = 2; !taken.add(AvroNames.of(name)); number++) {
      name = label + "_" + number;
    }
    return name;
  }

  /** Starts the field of a column, with the label as an alias if it could not be the name. */
  ObjectNode fieldFor(String label, FieldType type) {
    String name = claim(label);
    ObjectNode field = FeedDraft.settings().put("name", name).put("type", type.toString());
    if (!name.equals(label)) {
      field.putArray("aliases").add(label);
    }
    return field;
  }
}
