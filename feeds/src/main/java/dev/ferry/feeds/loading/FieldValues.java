package dev.ferry.feeds.loading;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.values.ValueException;
import dev.ferry.feeds.values.ValueParser;
import dev.ferry.feeds.values.Values;

/** Checks that the values which a field's settings give are values of the field. */
final class FieldValues {
  private FieldValues() {}

  static void check(Field field, Section section, Section read) {
    if (field.spelling().format() != null) {
      try {
        ValueParser.of(field);
      } catch (ValueException e) {
        boolean own = field.spelling().format().equals(section.text("format"));
        Setting format = own ? section.require("format") : read.require("dateFormat");
        throw format.error(String.valueOf(e.getMessage()));
      }
    }
    Section constraints = ConstraintSection.of(section);
    constraints.list("enum").forEach(value -> valueOf(field, value));
    section.find("default").ifPresent(value -> valueOf(field, value));
    for (Setting target : section.entries("map")) {
      if (!field.spelling().missingValues().contains(target.text())) {
        valueOf(field, target);
      }
    }
    Object least = constraints.find("minimum").map(value -> valueOf(field, value)).orElse(null);
    Object most = constraints.find("maximum").map(value -> valueOf(field, value)).orElse(null);
    if (least != null && most != null && compare(least, most) > 0) {
      throw constraints.require("maximum").error("the maximum is less than the minimum");
    }
  }

  private static Object valueOf(Field field, Setting setting) {
    try {
      return Values.parse(field, setting.text());
    } catch (ValueException e) {
      throw setting.error(setting.key() + ": " + e.getMessage());
    }
  }

  // Both are values of one field, and so of one comparable class.
  @SuppressWarnings("unchecked")
  private static int compare(Object first, Object second) {
    return ((Comparable<Object>) first).compareTo(second);
  }
}
