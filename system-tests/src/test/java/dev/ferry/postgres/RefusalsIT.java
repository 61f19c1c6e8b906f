package dev.ferry.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchException;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Target;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.system.TestPostgres;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a database must not take, and what the user is told then. */
class RefusalsIT {
  private static final String KEYED =
      "fields: [{name: id, type: integer}, {name: v, type: integer}]\nprimaryKey: [id]\n";

  private static final TestPostgres DATABASE = TestPostgres.newDatabase();

  @BeforeEach
  void emptyDatabase() {
    DATABASE.execute("drop schema public cascade; create schema public");
  }

  @AfterAll
  static void dropDatabase() {
    DATABASE.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decimal, precision: 9, scale: 3 | numeric(9, 2)  | 1.250                   | 1.255
          number                          | numeric(9, 2)  | 0.1                     | 1e-9
          integer                         | numeric(9, -2) | 1200                    | 1250
          number                          | real           | 0.1                     | 0.123456789
          integer                         | float8         | 9007199254740992        | 9007199254740993
          integer                         | smallint       | 32767                   | 32768
          string                          | varchar(3)     | ééé                     | 'abc '
          time                            | time(0)        | 10:00:01                | 10:00:01.5
          datetime                        | timestamptz(1) | 2026-01-01T10:00:00.5Z  | 2026-01-01T10:00:00.55Z
          """)
  void aValueThatTheColumnWouldChange(String type, String column, String fits, String changes)
      throws SQLException {
    DATABASE.execute("create table orders (v " + column + ")");
    MemoryLedger ledger = new MemoryLedger(DATABASE, "fields: [{name: v, type: " + type + "}]", "");
    ledger.accept("a", fits);
    ledger.catchUp();
    ledger.accept("b", fits, changes);

    assertThat(ledger.refusal()).startsWith("orders, run b, b.csv, row 3, field v: target db:");
    assertThat(DATABASE.rows("select _ferry_run from orders")).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id bigint, at date    | column at of table "public"."orders" is date
          key bigint, at text   | no column for the required field id
          id bigint, at text    | needs a primary key or a unique index on (id)
          """)
  void aTableThatDoesNotSuitTheFeed(String columns, String cause) {
    DATABASE.execute("create table orders (" + columns + ")");
    MemoryLedger ledger =
        new MemoryLedger(
            DATABASE,
            "mode: upsert\nprimaryKey: [id]\nfields: [{name: id, type: integer}, {name: at, type: datetime}]",
            "");
    ledger.accept("a", "1|2026-01-01T10:00:00Z");

    assertThat(ledger.refusal()).contains(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "upsert", "replace"})
  void aBrokenConstraintNamesItsRowAndHoldsTheTargetUntilTheRunIsCorrected(String mode)
      throws SQLException {
    DATABASE.execute(
        "create table orders (id bigint primary key, v bigint constraint small check (v < 10))");
    MemoryLedger ledger = new MemoryLedger(DATABASE, KEYED + "mode: " + mode, "");
    ledger.accept("a", "1|1");
    ledger.catchUp();
    ledger.accept("b", "2|2", "3|3", "4|4", "5|55", "6|6", "7|77");

    assertThat(ledger.refusal()).startsWith("orders, run b, b.csv, row 5:").contains("\"small\"");
    assertThat(DATABASE.rows("select id from orders")).containsExactly("1");

    ledger.correct("b", "b2", "5|5");
    ledger.catchUp();
    assertThat(DATABASE.rows("select v from orders where id > 1")).containsExactly("5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "create table orders (v smallint)",
        "create table orders (v numeric(9, -2))",
        "create table orders (v bigint check (v < 10))",
        """
        create table orders (v bigint);
        create function no() returns trigger language plpgsql
          as $$ begin raise 'not %', new.v using errcode = '23514'; end $$;
        create trigger no before insert on orders for each row execute function no()\
        """
      })
  void noMessageShowsASensitiveValue(String table) {
    DATABASE.execute(table);
    MemoryLedger ledger =
        new MemoryLedger(DATABASE, "fields: [{name: v, type: integer, sensitive: true}]", "");
    ledger.accept("a", "987654");

    assertThat(ledger.refusal()).contains("a.csv, row 2").doesNotContain("987654");
  }

  @Test
  void anotherLedgerOrACopyThatWentItsOwnWay() throws SQLException {
    MemoryLedger first = new MemoryLedger(DATABASE, KEYED, "");
    first.accept("a", "1|1");
    first.catchUp();
    MemoryLedger other = new MemoryLedger(DATABASE, KEYED, "");
    other.accept("x", "1|1");
    other.accept("y", "2|2");

    assertThat(other.refusal()).contains("another copy of this ledger");
    other.id = "other";
    assertThat(other.refusal()).contains("another ledger", "--data-dir");
    assertThatThrownBy(other::replay).hasMessageContaining("another ledger");
    DATABASE.execute("drop table _ferry_positions");
    assertThat(other.refusal()).contains("rows from Ferry but no position");
    assertThat(DATABASE.rows("select _ferry_run from orders")).containsExactly("a");
  }

  @Test
  void aDeleteThatWouldCascadeToAnotherTable() throws SQLException {
    DATABASE.execute(
        """
        create table orders (serial serial primary key, id bigint, v bigint);
        create table remarks (serial integer references orders on delete cascade)\
        """);
    MemoryLedger ledger = new MemoryLedger(DATABASE, KEYED + "mode: replace", "");
    ledger.accept("a", "1|1");
    ledger.catchUp();
    ledger.accept("b", "1|2");

    assertThat(ledger.refusal()).contains("would cascade to \"public\".\"remarks\"");
  }

  @Test
  void aUrlFromTheEnvironmentStaysSecret() {
    Feed feed =
        FeedLoader.parse(
            "name: f\n" + KEYED + "targets: [{name: db, postgres: {url: '${env:DB}'}}]",
            "feed.yaml");
    Target target = feed.targets().getFirst();
    String server = DATABASE.url().replaceAll(".*//([^/]*)/.*", "$1");
    for (String url :
        List.of(
            "postgresql://hunter2:hunter2@" + server + "/hunter2",
            "hunter2",
            "jdbc:postgresql://127.0.0.1:hunter2/")) {
      Environment environment = new Environment(Map.of("DB", url));
      Exception error = catchException(() -> Database.connect(target, environment));

      assertThat(Failure.of(error, feed, target, environment).describe("f"))
          .doesNotContain("hunter2");
    }
  }
}
