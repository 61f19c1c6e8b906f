package dev.ferry.postgres;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.Target;
import dev.ferry.report.Mode;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;

/** Creates tables for a feed, and adds the columns that existing ones lack. */
final class Tables {
  /** The columns that say where a row came from. */
  static final List<Field> ORIGIN =
      List.of(
          Field.of(Target.RUN_COLUMN, FieldType.STRING),
          Field.of(Target.PART_COLUMN, FieldType.STRING),
          Field.of(Target.ROW_COLUMN, FieldType.INTEGER));

  private Tables() {}

  /** The table's published fields, then {@link #ORIGIN}. */
  static List<Field> fieldsOf(Table table) {
    return Stream.concat(table.outputFields().stream(), ORIGIN.stream()).toList();
  }

  /** A type that holds every value of the field. */
  static String typeOf(Field field) {
    return switch (field.type()) {
      case STRING -> "text";
      case INTEGER -> "bigint";
      case NUMBER -> "double precision";
      case DECIMAL -> "numeric(" + field.precision() + ", " + field.scale() + ")";
      case BOOLEAN -> "boolean";
      case DATE -> "date";
      case TIME -> "time";
      case DATETIME -> "timestamptz";
      case YEAR -> "integer";
      case UUID -> "uuid";
    };
  }

  static void create(Sql sql, Relation.Name name, Table table, Mode mode) throws SQLException {
    StringJoiner columns = new StringJoiner(", ");
    fieldsOf(table).forEach(field -> columns.add(definitionOf(field)));
    // A key is unique only within a run, so appended runs may repeat it.
    if (mode != Mode.APPEND && !table.outputKey().isEmpty()) {
      columns.add("primary key (" + Sql.list("", table.outputKey()) + ")");
    }
    sql.execute("create table " + name + " (" + columns + ")");
  }

  /** Adds the optional columns that are missing, and says whether any was. */
  static boolean extend(Sql sql, Relation relation, Table table) throws SQLException {
    List<Field> fields = fieldsOf(table);
    StringJoiner additions = new StringJoiner(", ");
    for (Field field : fields) {
      if (relation.columnFor(field, fields).isEmpty()) {
        if (field.required()) {
          throw new Refusal(
              "table %s has no column for the required field %s; add one, or rename the field under transform"
                  .formatted(relation.name(), field.name()));
        }
        additions.add("add column " + definitionOf(field));
      }
    }
    if (additions.length() == 0) {
      return false;
    }
    // New readers queue behind this statement, so it gives up rather than wait for a long one.
    sql.execute("set local lock_timeout = '2s'; alter table " + relation.name() + " " + additions);
    return true;
  }

  private static String definitionOf(Field field) {
    return Sql.quote(field.name()) + " " + typeOf(field);
  }
}
