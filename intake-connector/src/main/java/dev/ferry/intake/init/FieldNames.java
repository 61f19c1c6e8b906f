package dev.ferry.intake.init;

import dev.ferry.feeds.AvroNames;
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
}
