package dev.ferry.postgres;

import dev.ferry.client.History;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.Target;
import dev.ferry.postgres.Positions.Position;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Moves one target along its feed's history. Each call is one transaction over all the feed's
 * tables and their positions; after one that throws, the connection must be closed.
 */
final class Loader {
  /** The time-outs free the locks of a loader whose machine has gone. */
  private static final String BEGIN =
      """
      set transaction isolation level read committed;
      set local time zone 'UTC';
      set local extra_float_digits = 3;
      set local client_min_messages = error;
      set local idle_in_transaction_session_timeout = '5min';
      set local tcp_keepalives_idle = 60;
      set local tcp_keepalives_interval = 10\
      """;

  private final Sql sql;
  private final Feed feed;
  private final Target target;
  private final AcceptedRuns runs;
  private final FeedVersions versions;

  /** {@code feed} is at least as new as any run, so it has every table and field that they have. */
  Loader(Sql sql, Feed feed, Target target, AcceptedRuns runs, FeedVersions versions) {
    this.sql = sql;
    this.feed = feed;
    this.target = target;
    this.runs = runs;
    this.versions = versions;
  }

  /** The sequence number that all the target's tables have reached. */
  long position() throws SQLException {
    long position = claim().stream().mapToLong(Claim::sequence).min().orElseThrow();
    sql.commit();
    return position;
  }

  /** Applies the next run or correction, if there is one, and returns the new position. */
  long advance() throws SQLException {
    List<Claim> claims = claim();
    long from = claims.stream().mapToLong(Claim::sequence).max().orElseThrow();
    long to = from + Plan.nextStep(feed.mode(), runs.after(from));
    List<Claim> behind = claims.stream().filter(claim -> claim.sequence() < to).toList();
    if (prepare(behind)) {
      return advance();
    }
    load(behind, to, claim -> Plan.between(feed.mode(), runs, claim.sequence(), to));
    return to;
  }

  /** Rebuilds the tables from the whole history, and returns that. */
  History replay() throws SQLException {
    List<Claim> claims = claim();
    History history = History.of(runs.after(0));
    runs.requireRetained(history.current());
    if (prepare(claims)) {
      return replay();
    }
    load(claims, history.sequence(), claim -> Plan.rebuildFrom(history.current()));
    return history;
  }

  private List<Claim> claim() throws SQLException {
    sql.execute(BEGIN);
    List<Claim> claims = new ArrayList<>();
    for (Table table : feed.tables()) {
      claims.add(Claim.take(sql, table, target, feed.name(), runs));
    }
    return claims;
  }

  /**
   * Makes one change of schema that is needed, and says whether there was one. It is committed at
   * once, since its lock would keep readers and other feeds waiting for the whole load.
   */
  private boolean prepare(List<Claim> claims) throws SQLException {
    for (Claim claim : claims) {
      if (Positions.create(sql, claim.name())
          || (Relation.exists(sql, claim.name())
              && Tables.extend(sql, Relation.describe(sql, claim.name()), claim.table()))) {
        sql.commit();
        return true;
      }
    }
    return false;
  }

  private void load(List<Claim> claims, long to, Function<Claim, Plan> planner)
      throws SQLException {
    List<Plan> plans = claims.stream().map(planner).toList();
    List<TableLoad> loads = new ArrayList<>();
    for (int i = 0; i < claims.size(); i++) {
      loads.add(begin(claims.get(i), plans.get(i), to));
    }
    ForeignKeys.refuseCascades(loads);
    List<TableLoad> parentsFirst = ForeignKeys.parentsFirst(loads);
    List<TableLoad> childrenFirst = parentsFirst.reversed();
    for (TableLoad load : childrenFirst) {
      load.deleteFirst();
    }
    for (TableLoad load : parentsFirst) {
      load.write();
    }
    for (TableLoad load : childrenFirst) {
      load.deleteLast();
    }
    sql.commit();
  }

  private TableLoad begin(Claim claim, Plan plan, long to) throws SQLException {
    if (!Relation.exists(sql, claim.name())) {
      Tables.create(sql, claim.name(), claim.table(), feed.mode());
    }
    Columns columns = Columns.match(feed, claim.table(), Relation.describe(sql, claim.name()));
    TableLoad.Contents contents = claim.contents(sql, target, plan);
    String entry = runs.entryAt(to);
    boolean shared = contents == TableLoad.Contents.SHARED;
    Positions.move(
        sql,
        claim.name(),
        claim.position(),
        new Position(feed.name(), runs.ledgerId(), to, entry, shared));
    return new TableLoad(
        sql,
        columns,
        new RowCopier(sql, columns, runs, versions),
        plan,
        contents,
        target.overwrite());
  }
}
