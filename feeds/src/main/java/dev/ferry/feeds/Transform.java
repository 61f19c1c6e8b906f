package dev.ferry.feeds;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What changes between a valid row and the published one. Names refer to the input fields. */
public record Transform(Map<String, String> rename, Set<String> drop, List<Computed> add) {
  public static final Transform NONE = new Transform(Map.of(), Set.of(), List.of());

  /** A field whose value is a CEL expression over the input fields. */
  public record Computed(Field field, String expression) {}

  public String outputName(String field) {
    return rename.getOrDefault(field, field);
  }

  /** Whether a published row's bytes are those of the valid row. */
  public boolean keepsValues() {
    return drop.isEmpty() && add.isEmpty();
  }

  List<Field> applyTo(List<Field> fields) {
    return Stream.concat(
            fields.stream()
                .filter(field -> !drop.contains(field.name()))
                .map(field -> field.named(outputName(field.name()))),
            add.stream().map(Computed::field))
        .toList();
  }
}
