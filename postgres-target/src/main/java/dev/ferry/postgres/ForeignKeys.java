package dev.ferry.postgres;

import static java.util.stream.Collectors.toSet;

import java.sql.SQLException;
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
              .orElse(waiting.getFirst());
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

  /**
   * Refuses to delete the rows of {@code t} that meet the condition, if rows of another table would
   * go or change with them. The feed's own tables have by then lost the rows that they are meant to
   * lose.
   */
  static void refuseLosses(Sql sql, Relation relation, String condition, Object... parameters)
      throws SQLException {
    List<Relation.Reference> cascading =
        relation.references().stream().filter(Relation.Reference::cascades).toList();
    if (cascading.isEmpty()) {
      return;
    }
    String doomed = "from %s as t where %s".formatted(relation.name(), condition);
    // The locks keep anyone from adding such a row between the look and the delete.
    sql.query(
        "select count(*) from (select " + doomed + " for update of t) as locked",
        row -> true,
        parameters);
    for (Relation.Reference reference : cascading) {
      String referring =
          "select from %s where (%s) in (select %s %s)"
              .formatted(
                  reference.from(),
                  Sql.list("", reference.columns()),
                  Sql.list("t.", reference.referred()),
                  doomed);
      if (sql.exists(referring, parameters)) {
        throw new Refusal(
            "deleting rows of table %s would cascade to rows of %s that refer to them; remove those first, or set overwrite: true on the target if they may go"
                .formatted(relation.name(), reference.from()));
      }
    }
  }

  private static boolean refersTo(TableLoad child, TableLoad parent) {
    return parent.relation().references().stream()
        .anyMatch(reference -> reference.from().equals(child.relation().name()));
  }
}
