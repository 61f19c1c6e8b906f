package dev.ferry.postgres;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code _ferry_positions}, one in each schema that Ferry writes to. Its key is the table
 * itself and not a name, so a position follows a rename or a dump, and ends with a drop.
 */
final class Positions {
  private static final int FORMAT = 1;

  /**
   * How far a table has come.
   *
   * @param entry what the ledger had at {@code sequence}; null if an operator has moved it by hand
   * @param heldRows whether it had rows before Ferry first wrote to it
   */
  record Position(
      String feed, String ledger, long sequence, @Nullable String entry, boolean heldRows) {}

  private Positions() {}

  static Relation.Name beside(Relation.Name table) {
    return new Relation.Name(table.schema(), "_ferry_positions");
  }

  /** Empty if Ferry has never written to the table, or if there is no such table. */
  static Optional<Position> read(Sql sql, Relation.Name table) throws SQLException {
    if (!Relation.exists(sql, beside(table))) {
      return Optional.empty();
    }
    return sql
        .query(
            "select format, feed, ledger, sequence, entry, held_rows from %s where relation = to_regclass(?)"
                .formatted(beside(table)),
            row -> {
              if (row.getInt(1) > FORMAT) {
                throw new Refusal("table " + table + " was loaded by a newer version of Ferry");
              }
              return new Position(
                  row.getString(2),
                  row.getString(3),
                  row.getLong(4),
                  row.getString(5),
                  row.getBoolean(6));
            },
            table.toString())
        .stream()
        .findFirst();
  }

  /** Creates the schema and its positions where they are missing, and says whether any was. */
  static boolean create(Sql sql, Relation.Name table) throws SQLException {
    if (Relation.exists(sql, beside(table))) {
      return false;
    }
    sql.lock(beside(table).toString());
    // "If not exists" alone needs a privilege that a user of an existing schema may lack.
    if (sql.query("select from pg_namespace where nspname = ?", row -> true, table.schema())
        .isEmpty()) {
      sql.execute("create schema " + Sql.quote(table.schema()));
    }
    sql.execute(
        """
        create table if not exists %s (
          relation regclass primary key, feed text not null, ledger text not null,
          sequence bigint not null, entry text, held_rows boolean not null,
          applied_at timestamptz not null default now(), format integer not null)\
        """
            .formatted(beside(table)));
    return true;
  }

  /** Compares and sets: it fails if the table's position is no longer {@code from}. */
  static void move(Sql sql, Relation.Name table, Optional<Position> from, Position to)
      throws SQLException {
    long moved =
        sql.update(
            """
            insert into %s as p (relation, feed, ledger, sequence, entry, held_rows, format)
            values (?::regclass, ?, ?, ?, ?, ?, ?)
            on conflict (relation) do update
              set sequence = excluded.sequence, entry = excluded.entry,
                held_rows = excluded.held_rows, applied_at = now()
              where p.sequence = ?\
            """
                .formatted(beside(table)),
            table.toString(),
            to.feed(),
            to.ledger(),
            to.sequence(),
            requireNonNull(to.entry()),
            to.heldRows(),
            FORMAT,
            from.map(Position::sequence).orElse(-1L));
    if (moved != 1) {
      throw new SQLException("another process has moved the position of " + table, "40001");
    }
  }
}
