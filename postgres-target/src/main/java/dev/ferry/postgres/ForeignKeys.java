package dev.ferry.postgres;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What the foreign keys of user-made tables ask of a load. */
final class ForeignKeys {
  private ForeignKeys() {}

  /** Each table before those that refer to it; tables in a cycle keep the feed's order. */
  static List<TableLoad> parentsFirst(List<TableLoad> loads) {
    List<TableLoad> waiting = new ArrayList<>(loads);
    List<TableLoad> ordered = new ArrayList<>();
    while (!waiting.isEmpty()) {
      TableLoad next =
          waiting.stream()
              .filter(load -> waiting.stream().noneMatch(parent -> refersTo(load, parent)))
              .findFirst()
              .orElse(waiting.get(0));
      waiting.remove(next);
      ordered.add(next);
    }
    return ordered;
  }

  /** Refuses to clear a table where that would take rows of tables that are not loaded with it. */
  static void refuseCascades(List<TableLoad> loads) {
    Set<Relation.Name> loaded = loads.stream().map(load -> load.relation().name()).collect(toSet());
    for (TableLoad load : loads) {
      for (Relation.Reference reference : load.relation().references()) {
        if (load.clears() && reference.cascades() && !loaded.contains(reference.from())) {
          throw new Refusal(
              "deleting the rows of table %s would cascade to %s; give the feed a primaryKey that the table has too, so that rows can stay in place"
                  .formatted(load.relation().name(), reference.from()));
        }
      }
    }
  }

  private static boolean refersTo(TableLoad child, TableLoad parent) {
    return parent.relation().references().stream()
        .anyMatch(reference -> reference.from().equals(child.relation().name()));
  }
}
