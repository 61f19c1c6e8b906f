package dev.ferry.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.system.TestPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tables that Ferry makes, and those that it finds. */
class TablesIT {
  private static final String KEYED =
      "fields: [{name: id, type: integer}, {name: note, type: string}]\nprimaryKey: [id]\n";

  private final TestPostgres database = TestPostgres.newDatabase();

  @AfterEach
  void dropDatabase() {
    database.close();
  }

  @Test
  void keepsEveryTypeAndAnyText() throws SQLException {
    MemoryLedger ledger =
        new MemoryLedger(
            database,
            """
            fields:
              - {name: 'Say "hi"; ?', type: string}
              - {name: select, type: integer}
              - {name: n, type: number}
              - {name: d, type: decimal, precision: 30, scale: 2}
              - {name: b, type: boolean}
              - {name: day, type: date}
              - {name: t, type: time}
              - {name: at, type: datetime}
              - {name: y, type: year}
              - {name: u, type: uuid}\
            """,
            "table: 'My Schema.it\"s'");
    String text = "a\tb\\N\r\n\\.\né😀";
    String uuid = "123e4567-e89b-12d3-a456-426614174000";
    ledger.accept(
        "r\\1",
        text
            + "|-9223372036854775808|1.5e300|-1234567890123456789012345678.05|true|0001-01-01|23:59:59.000001|1969-12-31T23:59:59.5Z|2026|"
            + uuid,
        "|||-0.05||||||");

    ledger.catchUp();

    assertThat(
            database.rows(
"""
select "Say ""hi""; ?", "select", n, d, b, day, t, y, u, _ferry_run, _ferry_part, _ferry_row,
  extract(epoch from at) from "My Schema"."it""s"
"""))
        .containsExactly(
            text
                + "|-9223372036854775808|1.5e+300|-1234567890123456789012345678.05|t|0001-01-01|23:59:59.000001|2026|"
                + uuid
                + "|r\\1|r\\1.csv|2|-0.500000",
            "null|null|null|-0.05|null|null|null|null|null|r\\1|r\\1.csv|3|null");
  }

  @Test
  void fillsATableThatTheUserMade() throws SQLException {
    database.execute(
        """
        create type state as enum ('new', 'old');
        create table orders (serial serial, State state, Order_ID smallint unique, own text default 'mine')\
        """);
    MemoryLedger ledger =
        new MemoryLedger(
            database,
            "mode: upsert\nfields: [{name: Order ID, type: integer}, {name: State, type: string}]\nprimaryKey: [Order ID]",
            "");
    ledger.accept("a", "1|new");
    ledger.accept("b", "1|old");

    ledger.catchUp();

    assertThat(database.rows("select * from orders")).containsExactly("1|old|1|mine|b|b.csv|2");
  }

  @Test
  void addsANewOptionalColumnThatOlderRunsLeaveEmpty() throws SQLException {
    MemoryLedger ledger = new MemoryLedger(database, KEYED, "");
    ledger.accept("a", "1|x");
    ledger.catchUp();
    ledger.accept("b", "2|y");
    ledger.deploy(KEYED.replace("[{", "[{name: gift, type: boolean}, {"), "");
    ledger.accept("c", "true|3|z");

    ledger.catchUp();

    assertThat(database.rows("select id, note, gift from orders"))
        .containsExactly("1|x|null", "2|y|null", "3|z|t");
  }

  @Test
  void aRunIsInAllItsTablesOrInNoneAndANewTableJoinsTheOthers() throws SQLException {
    String table = "- {name: %1$s, files: %1$s.csv, fields: [{name: id, type: integer}]}\n";
    String tables = "tables:\n" + table.formatted("a") + table.formatted("b");
    MemoryLedger ledger = new MemoryLedger(database, tables, "");
    ledger.accept("one", "a>1", "b>1");
    ledger.catchUp();
    database.execute("create table c (id smallint)");
    ledger.deploy(tables + table.formatted("c"), "");
    ledger.accept("two", "a>2", "b>2", "c>99999");

    assertThat(ledger.refusal()).contains("out of range");
    assertThat(database.rows("select id from a union select id from b")).containsExactly("1");

    database.execute("alter table c alter id type bigint");
    ledger.catchUp();
    assertThat(database.rows("select id from a union all select id from c order by 1"))
        .containsExactly("1", "2", "99999");
  }

  @Test
  void anOlderSnapshotAViewAndAGrantOutliveAReplacement() throws SQLException {
    MemoryLedger ledger = new MemoryLedger(database, KEYED + "mode: replace", "");
    ledger.accept("a", "1|x");
    ledger.catchUp();
    database.execute(
        "create view notes as select note from orders; grant select on orders to public");
    try (Connection reader = database.connect()) {
      reader.setAutoCommit(false);
      reader.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      TestPostgres.rows(reader, "select 1");
      ledger.accept("b", "2|y");
      ledger.catchUp();
      ledger.replay();

      assertThat(TestPostgres.rows(reader, "select * from notes")).containsExactly("x");
    }
    assertThat(
            database.rows("select *, has_table_privilege('public', 'orders', 'select') from notes"))
        .containsExactly("y|t");
  }

  @Test
  void followsForeignKeysAndKeepsRowsThatOthersReferTo() throws SQLException {
    database.execute(
        """
        create table heads (id bigint primary key);
        create table lines (id bigint primary key, head bigint references heads);
        create table remarks (head bigint references heads on delete cascade)\
        """);
    MemoryLedger ledger =
        new MemoryLedger(
            database,
            """
            mode: replace
            tables:
              - {name: lines, files: l.csv, primaryKey: [id], fields: [{name: id, type: integer}, {name: head, type: integer}]}
              - {name: heads, files: h.csv, primaryKey: [id], fields: [{name: id, type: integer}]}\
            """,
            "");
    ledger.accept("a", "lines>10|1", "heads>1", "heads>2");
    ledger.catchUp();
    database.execute("insert into remarks values (2)");
    ledger.accept("b", "lines>10|3", "heads>2", "heads>3");

    ledger.catchUp();

    assertThat(database.rows("select id, head from lines")).containsExactly("10|3");
    assertThat(database.rows("select id from heads order by 1")).containsExactly("2", "3");
    assertThat(database.rows("select * from remarks")).containsExactly("2");
  }

  @Test
  void neverDeletesRowsFromBeforeFerryWhenAppending() throws SQLException {
    database.execute("create table orders as select 0::bigint as id, 'old' as note");
    MemoryLedger ledger = new MemoryLedger(database, KEYED, "");
    ledger.accept("a", "1|x");
    ledger.catchUp();
    ledger.correct("a", "b", "2|y");
    ledger.catchUp();
    ledger.replay();

    assertThat(database.rows("select note from orders order by id")).containsExactly("old", "y");
  }

  @Test
  void replacesRowsFromBeforeFerryOnlyIfTheFeedSaysSo() throws SQLException {
    database.execute("create table orders as select 0::bigint as id, 'old' as note");
    MemoryLedger ledger = new MemoryLedger(database, KEYED + "mode: replace", "");
    ledger.accept("a", "1|x");

    assertThat(ledger.refusal()).contains("overwrite: true");
    assertThat(database.rows("select note from orders")).containsExactly("old");

    ledger.deploy(KEYED + "mode: replace", "overwrite: true");
    ledger.catchUp();
    assertThat(database.rows("select note from orders")).containsExactly("x");
  }

  @Test
  void doesNotUndoAnUpsertOverRowsFromBeforeFerry() throws SQLException {
    database.execute(
        "create table orders (id bigint primary key, note text); insert into orders values (0, 'old')");
    MemoryLedger ledger = new MemoryLedger(database, KEYED + "mode: upsert", "");
    ledger.accept("a", "1|x");
    ledger.catchUp();
    ledger.retract("a");

    assertThat(ledger.refusal()).contains("had rows before Ferry");
    assertThat(database.rows("select note from orders order by id")).containsExactly("old", "x");
  }

  @Test
  void aPositionFollowsARenameAndEndsWithADrop() throws SQLException {
    MemoryLedger ledger = new MemoryLedger(database, KEYED, "");
    ledger.accept("a", "1|x");
    ledger.catchUp();
    database.execute("alter table orders rename to sales");
    ledger.deploy(KEYED, "table: sales");
    ledger.catchUp();
    assertThat(database.rows("select note from sales")).containsExactly("x");

    database.execute("drop table sales");
    ledger.catchUp();
    assertThat(database.rows("select note from sales")).containsExactly("x");
  }

  @Test
  void severalLoadersAtOnceApplyEachRunOnce() throws Exception {
    MemoryLedger ledger = new MemoryLedger(database, KEYED, "schema: fresh");
    IntStream.range(0, 30).forEach(run -> ledger.accept("r" + run, "1|x", "2|y"));
    Callable<Void> loader =
        () -> {
          ledger.catchUp();
          return null;
        };

    ExecutorService threads = Executors.newFixedThreadPool(3);
    for (Future<Void> done : threads.invokeAll(Collections.nCopies(3, loader))) {
      done.get();
    }
    threads.shutdown();

    assertThat(database.rows("select count(*), count(distinct _ferry_run) from fresh.orders"))
        .containsExactly("60|30");
  }

  @ParameterizedTest
  @CsvSource({"append, cascade", "append, set null", "upsert, cascade", "replace, cascade"})
  void takesRowsOfAnotherTableWithItsOwnOnlyIfTheFeedSaysSo(String mode, String action)
      throws SQLException {
    database.execute(
        """
        create table orders (id bigint primary key, note text, unique (note, id));
        create table remarks (head bigint, said text,
          foreign key (said, head) references orders (note, id) on delete %s)\
        """
            .formatted(action));
    MemoryLedger ledger = new MemoryLedger(database, KEYED + "mode: " + mode, "");
    ledger.accept("a", "1|x", "2|y");
    ledger.catchUp();
    ledger.correct("a", "b", "2|y");
    ledger.catchUp();
    database.execute("insert into remarks values (2, 'y')");
    ledger.correct("b", "c", "3|z");

    assertThat(ledger.refusal())
        .contains("would cascade to rows of \"public\".\"remarks\"", "overwrite: true");
    assertThat(database.rows("select head from remarks")).containsExactly("2");

    ledger.deploy(KEYED + "mode: " + mode, "overwrite: true");
    ledger.catchUp();
    assertThat(database.rows("select id from orders")).containsExactly("3");
    assertThat(database.rows("select count(head) from remarks")).containsExactly("0");
  }

  @Test
  void saysHowToWidenAColumnForAGreaterPrecision() throws SQLException {
    String priced = "fields: [{name: price, type: decimal, precision: %d, scale: 2}]";
    MemoryLedger ledger = new MemoryLedger(database, priced.formatted(4), "");
    ledger.accept("a", "12.34");
    ledger.catchUp();
    ledger.deploy(priced.formatted(6), "");
    ledger.accept("b", "1234.56");
    String remedy = "alter table \"public\".\"orders\" alter column \"price\" type numeric(6, 2)";

    assertThat(ledger.refusal()).contains(remedy);
    database.execute(remedy);
    ledger.catchUp();
    assertThat(database.rows("select price from orders order by 1"))
        .containsExactly("12.34", "1234.56");
  }
}
