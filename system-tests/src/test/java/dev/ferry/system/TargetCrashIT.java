package dev.ferry.system;

import static dev.ferry.system.TestPipeline.PATIENCE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.cli.pipeline.StageName;
import dev.ferry.report.Status;
import dev.ferry.stage.Periodic;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Kills and freezes processes in the middle of a load. A trigger stops each load at its middle row
 * for as long as the test holds a lock, so the moment is certain.
 */
class TargetCrashIT {
  private static final int ROWS = 2_000;
  private static final String LOADS =
      "select _ferry_run, count(*) from orders group by 1 order by 1";

  private final TestPipeline pipeline =
      new TestPipeline().start(StageName.NORMALIZER, StageName.VALIDATOR, StageName.WRITER);
  private final List<FerryProcess> processes = new ArrayList<>();
  private final Set<String> countsSeen = ConcurrentHashMap.newKeySet();
  private PostgresServer server;
  private TestPostgres database;

  @BeforeEach
  void start() throws IOException {
    server = new PostgresServer();
    database = server.newDatabase();
    database.execute(
        """
        create table orders (id bigint);
        create function gate() returns trigger language plpgsql
          as $$ begin perform pg_advisory_xact_lock_shared(1); return new; end $$;
        create trigger gate before insert on orders for each row when (new.id = %s)
          execute function gate()\
        """
            .formatted(ROWS / 2));
    pipeline.deploy(
        """
        name: orders
        fields: [{name: id, type: integer}]
        targets: [{name: db, postgres: {url: '${env:ORDERS_DB}'}}]\
        """);
  }

  @AfterEach
  void stop() {
    processes.forEach(FerryProcess::close);
    pipeline.close();
    server.close();
  }

  @Test
  void eachRunIsAppliedOnceAndReadersSeeOnlyWholeRuns() throws Exception {
    FerryProcess first = serve();
    try (var _ = new Periodic("reader", Duration.ofMillis(10), this::read)) {
      try (Connection gate = loadHalfOf("a")) {
        first.kill();
        assertThat(TestPostgres.rows(gate, "select id from orders")).isEmpty();
      }
      FerryProcess second = serve();
      awaitLoaded("a");

      try (Connection unusedGate = loadHalfOf("b")) {
        server.kill();
      }
      await().atMost(PATIENCE).until(() -> pipeline.ferry("runs").out().contains("retrying"));
      server.restart();
      awaitLoaded("a", "b");

      // The frozen process loses its partition to another, and wakes up while that one is at work.
      try (Connection unusedGate = loadHalfOf("c")) {
        signal("-STOP", second);
        send("d");
        serve();
        awaitWaitingLoads(2);
        signal("-CONT", second);
      }
      awaitLoaded("a", "b", "c", "d");
    }
    assertThat(countsSeen).isNotEmpty().allMatch(count -> Integer.parseInt(count) % ROWS == 0);
    assertThat(pipeline.rejections("orders")).isEmpty();
  }

  private FerryProcess serve() {
    FerryProcess serve =
        pipeline.process(Map.of("ORDERS_DB", database.url()), "serve", "--stages", "targets");
    processes.add(serve);
    serve.awaitReady();
    return serve;
  }

  /** Sends a run, whose load goes on when the returned connection is closed. */
  private Connection loadHalfOf(String run) throws SQLException {
    Connection gate = database.connect();
    TestPostgres.rows(gate, "select pg_advisory_lock(1)");
    send(run);
    awaitWaitingLoads(1);
    return gate;
  }

  private void send(String run) {
    String csv =
        IntStream.range(0, ROWS).mapToObj(id -> id + "\n").collect(joining("", "id\n", ""));
    pipeline.ferry(
        "run", "orders", pipeline.file("orders.csv", csv), "--run-id", run, "--timeout", 0);
    assertThat(pipeline.awaitOutcome("orders", run).status()).isEqualTo(Status.ACCEPTED);
  }

  private void awaitWaitingLoads(int count) {
    await()
        .atMost(PATIENCE)
        .until(() ->
            database.rows("select from pg_stat_activity where wait_event = 'advisory'").size()
                == count);
  }

  private void awaitLoaded(String... runs) {
    String position = runs.length + " of " + runs.length;
    await()
        .atMost(PATIENCE)
        .until(() -> pipeline.ferry("runs", "--targets").out().contains(position));
    assertThat(database.rows(LOADS))
        .isEqualTo(Stream.of(runs).map(run -> run + "|" + ROWS).toList());
  }

  private void read() {
    try (Connection reader = database.connect()) {
      countsSeen.addAll(TestPostgres.rows(reader, "select count(*) from orders"));
    } catch (SQLException _) {
      // The server is killed on purpose.
    }
  }

  private static void signal(String signal, FerryProcess process) throws Exception {
    assertThat(new ProcessBuilder("kill", signal, Long.toString(process.pid())).start().waitFor())
        .isZero();
  }
}
