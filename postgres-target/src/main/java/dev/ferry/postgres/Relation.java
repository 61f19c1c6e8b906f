package dev.ferry.postgres;

import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Target;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table as the database's catalog describes it.
 *
 * @param uniqueKeys the sets of columns that {@code on conflict} can name
 * @param references the foreign keys of other tables that point at this one
 */
record Relation(
    Name name, List<Column> columns, List<Set<String>> uniqueKeys, List<Reference> references) {

  /** Its text is quoted for SQL. */
  record Name(String schema, String table) {
    @Override
    public String toString() {
      return Sql.quote(schema) + "." + Sql.quote(table);
    }
  }

  /**
   * A column; one of a domain has the domain's base type.
   *
   * @param type the catalog's short name for it, such as {@code int4}; {@code enum} for any enum
   * @param modifier the type's length or precision as the catalog encodes it, or -1
   * @param declared the type as users write it
   */
  record Column(String name, String type, int modifier, String declared) {}

  /**
   * A foreign key from {@code columns} of another table to {@code referred} of this one. With
   * {@code cascades}, deleting a row here deletes or changes rows there.
   */
  record Reference(Name from, List<String> columns, List<String> referred, boolean cascades) {}

  /**
   * With no schema, the table is looked for along the search path, or else belongs at its start.
   */
  static Name resolve(Sql sql, Target.TableName table) throws SQLException {
    if (table.schema() != null) {
      return new Name(table.schema(), table.name());
    }
    String schema =
        sql.query(
                """
                select coalesce(
                  (select nspname from pg_class c join pg_namespace n on n.oid = relnamespace
                   where c.oid = to_regclass(?)),
                  current_schema(), 'public')\
                """,
                row -> row.getString(1),
                Sql.quote(table.name()))
            .getFirst();
    return new Name(schema, table.name());
  }

  static boolean exists(Sql sql, Name name) throws SQLException {
    return sql.query("select to_regclass(?) is not null", row -> row.getBoolean(1), name.toString())
        .getFirst();
  }

  static Relation describe(Sql sql, Name name) throws SQLException {
    List<Column> columns =
        sql.query(
            """
            select attname,
              case base.typtype when 'e' then 'enum' else base.typname::text end,
              greatest(atttypmod, own.typtypmod), format_type(atttypid, atttypmod)
            from pg_attribute
              join pg_type own on own.oid = atttypid
              join pg_type base on base.oid = coalesce(nullif(own.typbasetype, 0), own.oid)
            where attrelid = ?::regclass and attnum > 0 and not attisdropped
            order by attnum\
            """,
            row -> new Column(row.getString(1), row.getString(2), row.getInt(3), row.getString(4)),
            name.toString());
    List<Set<String>> uniqueKeys =
        sql.query(
            """
            select array(select attname::text from pg_attribute
                         where attrelid = indrelid and attnum = any (indkey[0:indnkeyatts - 1]))
            from pg_index
            where indrelid = ?::regclass and indisunique and indimmediate and indisvalid
              and indpred is null and indexprs is null\
            """,
            row -> Set.of((String[]) row.getArray(1).getArray()),
            name.toString());
    List<Reference> references =
        sql.query(
            """
            select nspname, relname,
              array(select attname::text from pg_attribute
                    where attrelid = conrelid and attnum = any (conkey)
                    order by array_position(conkey, attnum)),
              array(select attname::text from pg_attribute
                    where attrelid = confrelid and attnum = any (confkey)
                    order by array_position(confkey, attnum)),
              confdeltype not in ('a', 'r')
            from pg_constraint
              join pg_class c on c.oid = conrelid
              join pg_namespace n on n.oid = relnamespace
            where confrelid = ?::regclass and conrelid <> confrelid and conparentid = 0\
            """,
            row ->
                new Reference(
                    new Name(row.getString(1), row.getString(2)),
                    List.of((String[]) row.getArray(3).getArray()),
                    List.of((String[]) row.getArray(4).getArray()),
                    row.getBoolean(5)),
            name.toString());
    return new Relation(name, columns, uniqueKeys, references);
  }

  /**
   * The column for one of these fields: that of the same name, else the only one that differs from
   * it just in case or in underscores for spaces and hyphens, as names typed without quotes do.
   */
  Optional<Column> columnFor(Field field, List<Field> fields) {
    Optional<Column> exact = columns.stream().filter(c -> c.name().equals(field.name())).findAny();
    if (exact.isPresent() || Tables.ORIGIN.contains(field)) {
      return exact;
    }
    String folded = ColumnMatcher.fold(field.name());
    List<Column> alike =
        columns.stream()
            .filter(column -> ColumnMatcher.fold(column.name()).equals(folded))
            .filter(
                column -> fields.stream().noneMatch(other -> other.name().equals(column.name())))
            .toList();
    return alike.size() == 1 ? Optional.of(alike.getFirst()) : Optional.empty();
  }
}
