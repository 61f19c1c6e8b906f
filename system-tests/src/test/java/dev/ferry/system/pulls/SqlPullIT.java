package dev.ferry.system.pulls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.system.FerryProcess;
import dev.ferry.system.TestPipeline;
import dev.ferry.system.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlPullIT {
  private static TestPipeline pipeline;
  private static TestPostgres database;

  private final String feed = "rows-" + UUID.randomUUID();

  @BeforeAll
  static void start() {
    database = TestPostgres.newDatabase();
    pipeline = TestPipeline.started();
  }

  @AfterAll
  static void stop() {
    pipeline.close();
    database.close();
  }

  private void deploy(String fields, String jdbc, String cursor) {
    pipeline.deploy(
        """
        name: %s
        mode: upsert
        primaryKey: [id]
        fields: [{name: id, type: integer}, %s]
        source: {jdbc: {url: "%s", %s}, %s}
        """
            .formatted(feed, fields, database.url(), jdbc, cursor));
  }

  private Report pull() {
    return pipeline.ferry("pull", feed, "--json").report();
  }

  /** Pulls in a JVM whose zone skips 2026-03-08 02:30 and is not a whole hour from UTC. */
  private Report pullInNewfoundland() {
    Map<String, String> zone = Map.of("TZ", "America/St_Johns");
    try (FerryProcess ferry = pipeline.process(zone, "pull", feed, "--json")) {
      return ferry.result().succeeded().report();
    }
  }

  @Test
  void copiesEveryTypeExactlyInAnyTimeZone() {
    deploy(
        """
        {name: amount, type: decimal, precision: 38, scale: 10}, {name: ratio, type: number}, \
        {name: paid, type: boolean}, {name: day, type: date}, {name: clock, type: time}, \
        {name: local, type: datetime}, {name: moment, type: datetime}, {name: cast, type: date}, \
        {name: ref, type: uuid}, {name: full name, type: string}, {name: none, type: string}, \
        {name: city, type: string, path: /address/city}\
        """,
        """
        query: "select 9223372036854775807 id, 1234567890123456789012345678.0000000001 amount, \
        0.1::real ratio, true paid, date '1500-03-01' as day, time '23:59:59.999999' clock, \
        timestamp '2026-03-08 02:30' as local, timestamptz '2026-02-11 06:00:00.5+05:30' moment, \
        (timestamptz '2026-02-11 01:00Z')::date as cast, \
        'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid as ref, 'Zoë 🚢' full_name, null as none, \
        jsonb_build_object('city', 'Köln') address, 'x'::bytea ignored\"\
        """,
        "");

    assertThat(pullInNewfoundland().notes())
        .contains("ignored columns that the feed does not know: ignored");

    assertThat(pipeline.ferry("read", feed).succeeded().out())
        .isEqualToIgnoringWhitespace(
            """
            {"id": 9223372036854775807, "amount": "1234567890123456789012345678.0000000001",
             "ratio": 0.1, "paid": true, "day": "1500-03-01", "clock": "23:59:59.999999",
             "local": "2026-03-08T02:30:00Z", "moment": "2026-02-11T00:30:00.500Z",
             "cast": "2026-02-11", "ref": "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
             "full name": "Zoë 🚢", "none": null, "city": "Köln"}\
            """);
  }

  @Test
  void valuesThatNoFieldCanHoldAreFaultsOfTheData() {
    deploy(
        "{name: n, type: decimal, precision: 5, scale: 2}, {name: t, type: datetime}, {name: d, type: date}, {name: b, type: string}",
        "query: \"select 1 id, 'NaN'::numeric n, 'infinity'::timestamptz t, date '0044-03-15 BC' d, 'x'::bytea b\"",
        "");
    assertThat(pull().diagnostics())
        .map(fault -> fault.field() + " " + fault.code())
        .containsExactly("n type", "t type", "d type", "b type");
  }

  @ParameterizedTest
  @CsvSource({"timestamp, 2026-02-11T03:00:00Z", "timestamptz, 2026-02-11T12:00:00Z"})
  void aCursorOnATimeMissesNoTieAndNoLateCommit(String type, String cursor) {
    String table = "changes_" + type;
    database.execute("create table %s (id int, changed %s)".formatted(table, type));
    String insert = "insert into " + table + " values ";
    database.execute(
        insert + "(1, '0001-01-01 12:00Z'), (2, '2026-02-11 11:00Z'), (3, '2026-02-11 12:00Z')");
    deploy(
        "{name: changed, type: datetime, zone: Asia/Tokyo}",
        "query: 'select * from %s where changed > :since'".formatted(table),
        "cursor: {field: changed, param: since}");
    assertThat(pull()).returns(3L, Report::rows).returns(cursor, Report::cursor);

    database.execute(insert + "(4, '2026-02-11 12:00Z'), (5, '2026-02-11 11:56Z')");

    assertThat(pull()).returns(3L, Report::rows).returns(cursor, Report::cursor);
    Published.awaitKeys(pipeline, feed, List.of("1", "2", "3", "4", "5"));
  }

  @Test
  void countsAndReadsInOneSnapshot() throws SQLException {
    database.execute("create table busy as select generate_series(1, 3) id");
    deploy(
        "",
        "query: select id from busy, fetchSize: 2, countQuery: 'select count(*) from busy, pg_advisory_xact_lock(5)'",
        "");
    CompletableFuture<Report> report;
    try (Connection writer = database.connect();
        Statement statement = writer.createStatement()) {
      statement.execute("select pg_advisory_lock(5)");
      report = CompletableFuture.supplyAsync(this::pull, task -> new Thread(task).start());
      await()
          .atMost(TestPipeline.PATIENCE)
          .until(() ->
              !database.rows("select 1 from pg_locks where objid = 5 and not granted").isEmpty());
      statement.execute("insert into busy values (4)");
    }
    assertThat(report.join()).returns(Status.ACCEPTED, Report::status).returns(3L, Report::rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          query: "select i + 0 / (i - 150000) id from generate_series(1, 200000) i"      | division by zero
          query: "select 1 id from pg_terminate_backend(pg_backend_pid())"               | `query` failed
          query: "select 1 id from pg_sleep(600)", timeout: 1s                           | within the `timeout`
          query: "create table written (id int)"                                         | read-only transaction
          query: "select i id, repeat('x', 1000000) w from generate_series(1, 500) i"    | lower `fetchSize`
          """)
  void aQueryThatFailsIsTheSourcesFault(String jdbc, String message) {
    deploy("", jdbc, "");
    Report report = pull();
    assertThat(report.counts()).map(Count::code).containsExactly(Code.SOURCE);
    assertThat(report.diagnostics().getFirst().message()).contains(message);
    assertThat(Published.keys(pipeline, feed, IsolationLevel.READ_UNCOMMITTED)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://s3cret:s3cret@SERVER/s3cret",
        "jdbc:postgresql://SERVER?password=s3cret%"
      })
  void noPartOfASecretUrlIsReportedOrLogged(String url) throws IOException {
    pipeline.deploy(
        "{name: %s, fields: [{name: id, type: integer}], source: {jdbc: {url: '${env:DB}', query: select 1 id}}}"
            .formatted(feed));
    Map<String, String> variables =
        Map.of("DB", url.replace("SERVER", database.url().split("/")[2]));
    try (FerryProcess ferry = pipeline.process(variables, "pull", feed)) {
      assertThat(ferry.result().toString()).contains("[source]").doesNotContain("s3cret");
    }
    assertThat(Files.readString(pipeline.folder().resolve("data/logs/ferry.log")))
        .doesNotContain("s3cret");
  }
}
