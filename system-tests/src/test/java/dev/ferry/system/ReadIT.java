package dev.ferry.system;

import static dev.ferry.system.TestPipeline.PATIENCE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ferry.client.Change;
import dev.ferry.client.HistoryLostException;
import dev.ferry.client.Row;
import dev.ferry.client.RunReader;
import dev.ferry.cluster.Futures;
import dev.ferry.report.Report;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@link RunReader} and {@code ferry read}. */
class ReadIT {
  private static final String FIELDS = "fields: [{name: id, type: integer}]\n";

  private static TestPipeline pipeline;

  @BeforeAll
  static void start() {
    pipeline = TestPipeline.started();
  }

  @AfterAll
  static void stop() {
    pipeline.close();
  }

  @Test
  void aReaderResumesAndTellsOfCorrectionsAndRetractions() {
    pipeline.deploy("name: told\n" + FIELDS);
    pipeline.run("told", "id\n1\n", "--run-id", "a");
    pipeline.run("told", "id\nbad\n", "--run-id", "rejected");
    pipeline.run("told", "id\n2\n3\n", "--run-id", "b");
    pipeline.run("told", "id\n4\n", "--run-id", "a2", "--supersedes", "a");

    try (RunReader reader = new RunReader(pipeline.cluster(), pipeline.registry(), "told", 1)) {
      List<Change> changes = reader.available();
      assertThat(changes)
          .hasExactlyElementsOfTypes(Change.Acceptance.class, Change.Correction.class);
      assertThat(reader.rows(changes.get(1).report())).map(ReadIT::id).containsExactly(4L);
      assertThat(reader.rows(changes.getFirst().report())).map(ReadIT::id).containsExactly(2L, 3L);
      assertThat(reader.next(Duration.ofMillis(10))).isEmpty();

      pipeline.ferry("retract", "told", "b", "--reason", "a test").succeeded();
      assertThat(reader.next(PATIENCE).orElseThrow().withdrawnRun()).contains("b");
    }
    assertThat(pipeline.ferry("read", "told").succeeded().out()).isEqualTo("{\"id\":4}\n");
    Result withdrawn = pipeline.ferry("read", "told", "--run-id", "a").succeeded();
    assertThat(withdrawn.out()).isEqualTo("{\"id\":1}\n");
    assertThat(withdrawn.err()).contains("run a is superseded by run a2");
    assertThat(pipeline.ferry("read", "told", "--run-id", "rejected").status()).isEqualTo(2);
  }

  @Test
  void rowsHaveJavaValuesAndKnowTheirSource() {
    pipeline.deploy(
        """
        name: typed
        primaryKey: [id]
        fields:
          - {name: id, type: uuid}
          - {name: unit price, type: decimal, precision: 5, scale: 2}
          - {name: day, type: date}
          - {name: time, type: time}
          - {name: at, type: datetime}\
        """);
    UUID id = new UUID(1, 2);
    String csv =
        "id,unit price,day,time,at\n" + id + ",1.5,2026-02-11,10:30:00,2026-02-11T10:30:00Z\n";
    Report run = pipeline.run("typed", csv, "--run-id", "a:b");

    try (RunReader reader = reader("typed")) {
      Row row = reader.rows(run).iterator().next();
      GenericRecord values = row.values();
      assertThat(IntStream.range(0, 5).mapToObj(values::get))
          .containsExactly(
              id,
              new BigDecimal("1.50"),
              LocalDate.of(2026, 2, 11),
              LocalTime.of(10, 30),
              Instant.parse("2026-02-11T10:30:00Z"));
      assertThat(row.schema().getFields().get(1).getProp("ferry.name")).isEqualTo("unit price");
      assertThat(row.key()).contains(id.toString());
      assertThat(row.source()).isEqualTo(new Row.Source(0, 2));
    }
  }

  @Test
  void runsOverSeveralPartitionsAndFetchesComeWhole() {
    String topic = pipeline.topics().accepted("wide", "");
    pipeline.deploy("name: wide\nprimaryKey: [id]\n" + FIELDS);
    Futures.await(
        pipeline.admin().createPartitions(Map.of(topic, NewPartitions.increaseTo(3))).all());
    String csv =
        IntStream.range(0, 60_000).mapToObj(id -> id + "\n").collect(joining("", "id\n", ""));
    List<Report> runs =
        List.of(
            pipeline.run("wide", csv, "--run-id", "a"), pipeline.run("wide", "id\n1\n2\n3\n4\n"));
    assertThat(runs.getFirst().ranges()).hasSize(3);

    try (RunReader reader = reader("wide")) {
      for (Report run : runs) {
        Set<Long> ids = new HashSet<>();
        reader.rows(run).forEach(row -> assertThat(ids.add(id(row))).isTrue());
        assertThat((long) ids.size()).isEqualTo(run.rows());
      }
    }
  }

  @Test
  void rowsThatRetentionHasRemovedAreAnErrorAndNotAShortRun() {
    pipeline.deploy("name: lost\n" + FIELDS);
    Report first = pipeline.run("lost", "id\n1\n2\n");
    Report second = pipeline.run("lost", "id\n3\n");
    TopicPartition output = new TopicPartition(first.ranges().getFirst().topic(), 0);
    Futures.await(
        pipeline.admin().deleteRecords(Map.of(output, RecordsToDelete.beforeOffset(1))).all());

    try (RunReader reader = reader("lost")) {
      assertThatThrownBy(() -> reader.rows(first).forEach(Row::values))
          .isInstanceOf(HistoryLostException.class);
      assertThat(reader.rows(second)).map(ReadIT::id).containsExactly(3L);
    }
    Result read = pipeline.ferry("read", "lost");
    assertThat(read.status()).isEqualTo(3);
    assertThat(read.out()).isEmpty();
    assertThat(read.err()).contains("retention");
  }

  @Test
  void readsEachRunInItsOwnVersionAndAReplaceFeedAsItStands() {
    pipeline.deploy("name: latest\nmode: replace\n" + FIELDS);
    pipeline.run("latest", "id\n1\n", "--run-id", "a");
    pipeline.deploy(
        "name: latest\nmode: replace\n" + FIELDS.replace("[", "[{name: note, type: string}, "));
    pipeline.run("latest", "id,note\n2,x\n", "--run-id", "b");

    assertThat(pipeline.ferry("read", "latest").out()).isEqualTo("{\"note\":\"x\",\"id\":2}\n");
    assertThat(pipeline.ferry("read", "latest", "--run-id", "a").out()).isEqualTo("{\"id\":1}\n");
  }

  @Test
  void rowsOfSeveralTablesNameTheirs() {
    String table = "- {name: %1$s, files: %1$s.csv, fields: [{name: id, type: integer}]}\n";
    pipeline.deploy("name: pair\ntables:\n" + table.formatted("a") + table.formatted("b"));
    pipeline
        .ferry("run", "pair", pipeline.file("a.csv", "id\n1\n"), pipeline.file("b.csv", "id\n2\n"))
        .succeeded();

    assertThat(pipeline.ferry("read", "pair").out().lines())
        .containsExactly("{\"_ferry_table\":\"a\",\"id\":1}", "{\"_ferry_table\":\"b\",\"id\":2}");
    assertThat(pipeline.ferry("read", "pair", "--table", "b").out()).isEqualTo("{\"id\":2}\n");
    assertThat(pipeline.ferry("read", "pair", "--table", "c").err()).contains("it has a, b");
  }

  @Test
  void followingPrintsACorrectionAndSaysWhatItWithdraws() {
    pipeline.deploy("name: followed\n" + FIELDS);
    pipeline.run("followed", "id\n1\n", "--run-id", "a");

    try (FerryProcess follower = pipeline.process(Map.of(), "read", "followed", "--follow")) {
      await().atMost(PATIENCE).until(() -> follower.out().equals("{\"id\":1}\n"));
      pipeline.run("followed", "id\n2\n", "--run-id", "b", "--supersedes", "a");
      await().atMost(PATIENCE).until(() -> follower.out().equals("{\"id\":1}\n{\"id\":2}\n"));

      assertThat(follower.stop().err()).isEqualTo("ferry: run a is superseded by run b\n");
    }
  }

  private static RunReader reader(String feed) {
    return new RunReader(pipeline.cluster(), pipeline.registry(), feed);
  }

  private static Long id(Row row) {
    return (Long) row.values().get("id");
  }
}
