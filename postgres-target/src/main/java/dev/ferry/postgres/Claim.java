package dev.ferry.postgres;

import dev.ferry.feeds.Table;
import dev.ferry.feeds.Target;
import dev.ferry.postgres.Positions.Position;
import java.sql.SQLException;
import java.util.Optional;

/**
 * A target's table, locked against other loads until the transaction ends.
 *
 * @param position empty if Ferry has not written to it yet
 */
record Claim(Table table, Relation.Name name, Optional<Position> position) {

  /** Locks the table, and refuses it if another feed or another ledger fills it. */
  static Claim take(Sql sql, Table table, Target target, String feed, AcceptedRuns runs)
      throws SQLException {
    Relation.Name name = Relation.resolve(sql, target.tableFor(table));
    sql.lock(name.toString());
    Optional<Position> position = Positions.read(sql, name);
    position.ifPresent(found -> refuseStrangers(name, found, feed, runs));
    return new Claim(table, name, position);
  }

  private static void refuseStrangers(
      Relation.Name name, Position position, String feed, AcceptedRuns runs) {
    if (!position.feed().equals(feed)) {
      throw new Refusal(
          "table %s belongs to feed %s; name another table".formatted(name, position.feed()));
    }
    if (!position.ledger().equals(runs.ledgerId())) {
      throw new Refusal(
          "table %s is filled from another ledger, so runs could be loaded twice; check --data-dir, --bootstrap and --prefix, or drop the table to start afresh"
              .formatted(name));
    }
    String entry = runs.entryAt(position.sequence());
    if (position.entry() != null && !position.entry().equals(entry)) {
      throw new Refusal(
          "table %s is filled from another copy of this ledger: its number %s is %s, but here it is %s"
              .formatted(name, position.sequence(), position.entry(), entry));
    }
  }

  long sequence() {
    return position.map(Position::sequence).orElse(0L);
  }

  /** What the table holds, which must exist and have Ferry's columns. */
  TableLoad.Contents contents(Sql sql, Target target, Plan plan) throws SQLException {
    if (position.isEmpty() && !sql.exists("select from " + name)) {
      return TableLoad.Contents.NOTHING;
    }
    if (target.overwrite() && plan.rebuild()) {
      return TableLoad.Contents.OWN;
    }
    if (position.isEmpty()
        && sql.exists("select from %s where %s is not null".formatted(name, Target.RUN_COLUMN))) {
      throw new Refusal(
          ("table %s has rows from Ferry but no position in %s, so runs could be loaded twice."
                  + " Empty it, or set overwrite: true on the target and use ferry replay")
              .formatted(name, Positions.beside(name)));
    }
    return position.map(Position::heldRows).orElse(true)
        ? TableLoad.Contents.SHARED
        : TableLoad.Contents.OWN;
  }
}
