package dev.ferry.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cli.pipeline.StageName;
import dev.ferry.cluster.Futures;
import dev.ferry.feeds.Feed;
import dev.ferry.report.Code;
import dev.ferry.report.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs, corrections and replay, from the command line to a real database. */
class TargetsIT {
  private static TestPipeline pipeline;

  private final TestPostgres database = TestPostgres.newDatabase();

  @BeforeAll
  static void start() {
    pipeline = TestPipeline.started();
  }

  @AfterAll
  static void stop() {
    pipeline.close();
  }

  @AfterEach
  void dropDatabase() {
    database.close();
  }

  @Test
  void aCorrectionTakesThePlaceOfTuesday() {
    deploy("prices", "upsert", "prices");
    run("prices", "mon", "a,1\nb,1\nc,1").succeeded();
    run("prices", "tue", "a,200\nb,200\nd,200").succeeded();
    run("prices", "wed", "b,3").succeeded();

    run("prices", "tue-2", "b,2\nc,2", "--supersedes", "tue").succeeded();

    String query = "select id, n, _ferry_run from prices order by id";
    assertThat(database.rows(query)).containsExactly("a|1|mon", "b|3|wed", "c|2|tue-2");

    pipeline.ferry("retract", "prices", "wed", "--reason", "a test").succeeded();
    assertThat(database.rows(query)).containsExactly("a|1|mon", "b|2|tue-2", "c|2|tue-2");
    assertThat(pipeline.ferry("retract", "prices", "wed", "--reason", "again").status())
        .isEqualTo(1);
    assertThat(pipeline.ferry("runs", "prices").out())
        .containsPattern("prices +prices +5 of 5 +current");
  }

  @Test
  void aRefusalHoldsOneTargetAndAlertsOnceWhileOthersGoOn() {
    database.execute("create table strict (id text, n bigint constraint small check (n < 10))");
    deploy("held", "append", "strict", "lax");

    Result refused = run("held", "one", "a,1\nb,22");

    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.out()).startsWith("accepted");
    assertThat(refused.err()).contains("run one, one.csv, row 3: target strict:", "\"small\"");
    assertThat(run("held", "two", "c,3").status()).isEqualTo(3);
    assertThat(database.rows("select id from strict")).isEmpty();
    assertThat(database.rows("select id from lax")).containsExactly("a", "b", "c");
    assertThat(pipeline.ferry("runs", "held").out()).containsPattern("strict +0 of 2 +held");
    pipeline.stop(StageName.TARGETS);
    pipeline.start(StageName.TARGETS);
    assertThat(run("held", "two", "c,3").status()).isEqualTo(3);
    assertThat(pipeline.rejections("held"))
        .singleElement()
        .satisfies(alert -> {
          assertThat(alert.status()).isEqualTo(Status.FAILED);
          assertThat(alert.run()).isEqualTo("one");
          assertThat(alert.diagnostics().getFirst().code()).isEqualTo(Code.TARGET_FAILED);
          assertThat(alert.diagnostics().getFirst().row()).isEqualTo(3);
        });

    database.execute("alter table strict drop constraint small");
    assertThat(run("held", "two", "c,3").succeeded().out()).startsWith("duplicate");
    assertThat(database.rows("select id from strict")).containsExactly("a", "b", "c");
  }

  @Test
  void aNewTargetCatchesUpFromTheFirstRun() {
    deploy("moving", "append", "before");
    run("moving", "one", "a,1").succeeded();
    deploy("moving", "append", "before", "after");

    run("moving", "two", "b,2").succeeded();

    assertThat(database.rows("select * from after"))
        .hasSize(2)
        .isEqualTo(database.rows("select * from before"));
  }

  @Test
  void replayRebuildsATableUnlessRetentionHasRemovedRows() {
    deploy("rebuilt", "append", "rebuilt");
    run("rebuilt", "one", "a,1\nb,2").succeeded();
    List<String> loaded = database.rows("select * from rebuilt");
    database.execute(
        "delete from rebuilt where id = 'a'; update rebuilt set n = 9; insert into rebuilt values ('z')");

    pipeline.ferry("replay", "rebuilt").succeeded();
    assertThat(pipeline.ferry("replay", "rebuilt").succeeded().out()).contains("2 rows of 1 run");
    assertThat(database.rows("select * from rebuilt")).isEqualTo(loaded);

    TopicPartition output = new TopicPartition(pipeline.topics().accepted("rebuilt", ""), 0);
    Futures.await(
        pipeline.admin().deleteRecords(Map.of(output, RecordsToDelete.beforeOffset(1))).all());
    Result refused = pipeline.ferry("replay", "rebuilt");
    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.err()).contains("retention");
    assertThat(database.rows("select * from rebuilt")).isEqualTo(loaded);
  }

  @Test
  void aRowLeadsToItsFileAndToTheDefinitionThatJudgedIt() throws Exception {
    Feed feed = deploy("audited", "append", "audited");
    run("audited", "one", "a,1").succeeded();
    pipeline.deploy(feed.definition() + "\nowner: someone-else");
    byte[] file = Files.readAllBytes(pipeline.folder().resolve("one.csv"));

    assertThat(database.rows("select _ferry_run, _ferry_part, _ferry_row from audited"))
        .containsExactly("one|one.csv|2");
    assertThat(pipeline.ferry("show", "audited", "one").succeeded().out())
        .contains(
            "one.csv", HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(file)))
        .contains(System.getProperty("user.name"), "received", "name: audited")
        .doesNotContain("someone-else");
  }

  /** Each target has the name of its table. */
  private Feed deploy(String name, String mode, String... tables) {
    String targets =
        Stream.of(tables)
            .map(table ->
                "{name: %s, postgres: {url: '%s', table: %s}}"
                    .formatted(table, database.url(), table))
            .collect(joining(", "));
    return pipeline.deploy(
        """
        name: %s
        mode: %s
        fields: [{name: id, type: string}, {name: n, type: integer}]
        primaryKey: [id]
        targets: [%s]\
        """
            .formatted(name, mode, targets));
  }

  private static Result run(String feed, String run, String rows, Object... options) {
    Path file = pipeline.file(run + ".csv", "id,n\n" + rows + "\n");
    return pipeline.ferry(
        Stream.concat(Stream.of("run", feed, file, "--run-id", run), Stream.of(options)).toArray());
  }
}
