package dev.ferry.postgres;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which column of a table takes each of a feed's fields, the three of a row's origin last. */
record Columns(Feed feed, Table table, Relation relation, List<Slot> slots) {

  record Slot(Field field, Relation.Column column, Fit fit) {}

  /** The relation must have a column for every field; one of the wrong type is refused. */
  static Columns match(Feed feed, Table table, Relation relation) {
    List<Field> fields = Tables.fieldsOf(table);
    List<Slot> slots = new ArrayList<>();
    for (Field field : fields) {
      Relation.Column column = relation.columnFor(field, fields).orElseThrow();
      Fit fit =
          Fit.of(field, column)
              .orElseThrow(() ->
                  new Refusal(
                      "column %s of table %s is %s, which would not keep the values of a field of type %s; make it %s"
                          .formatted(
                              column.name(),
                              relation.name(),
                              column.declared(),
                              field.type(),
                              Tables.typeOf(field))));
      slots.add(new Slot(field, column, fit));
    }
    return new Columns(feed, table, relation, slots);
  }

  List<String> names() {
    return slots.stream().map(slot -> slot.column().name()).toList();
  }

  /** The columns of the primary key. */
  List<String> key() {
    return table.outputKey().stream().map(field -> slotOf(field).column().name()).toList();
  }

  boolean hasUniqueKey() {
    return relation.uniqueKeys().contains(Set.copyOf(key()));
  }

  Optional<Slot> version() {
    return Optional.ofNullable(table.versionField())
        .map(table.transform()::outputName)
        .map(this::slotOf);
  }

  @Nullable String fieldIn(@Nullable String column) {
    int index = column == null ? -1 : names().indexOf(column);
    return index < 0 ? null : slots.get(index).field().name();
  }

  /**
   * What to run if this field's column lacks only precision; otherwise nothing. Ferry does not run
   * it, since PostgreSQL changes no column that a view uses, and the table may be the user's own.
   */
  String howToWiden(@Nullable String field) {
    Slot slot = field == null ? null : slotOf(field);
    if (slot == null
        || slot.field().type() != FieldType.DECIMAL
        || !slot.column().declared().matches("numeric\\([0-9]+," + slot.field().scale() + "\\)")) {
      return "";
    }
    return "; run `alter table %s alter column %s type %s`, dropping any view of the column first and creating it again afterwards"
        .formatted(relation.name(), Sql.quote(slot.column().name()), Tables.typeOf(slot.field()));
  }

  private Slot slotOf(String field) {
    return slots.stream()
        .filter(slot -> slot.field().name().equals(field))
        .findFirst()
        .orElseThrow();
  }
}
