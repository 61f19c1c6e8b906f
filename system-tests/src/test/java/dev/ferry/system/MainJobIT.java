package dev.ferry.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.ferry.cluster.Topics;
import dev.ferry.registry.WireFormat;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * A supplier's file is accepted whole or rejected with its faults, and can always be sent again.
 */
class MainJobIT {
  private static TestPipeline pipeline;

  @BeforeAll
  static void start() {
    pipeline = TestPipeline.started();
  }

  @AfterAll
  static void stop() {
    pipeline.close();
  }

  private static String episodes(String name, String more) {
    return """
    name: %s
    fields:
      - {name: id, type: integer}
      - {name: episode_title, type: string, constraints: {required: true}}
    primaryKey: [id]
    %s
    """
        .formatted(name, more);
  }

  /** Rows 2 to {@code count + 1}, whose IDs are their row numbers. */
  private static String csv(int count, IntFunction<String> title) {
    return IntStream.rangeClosed(2, count + 1)
        .mapToObj(row -> row + "," + title.apply(row) + "\n")
        .collect(joining("", "id,episode_title\n", ""));
  }

  @Test
  void oneBadRowKeepsEveryRowOutOfTheTopic() {
    Path feed = pipeline.file("episodes.yaml", episodes("episodes", ""));
    Path file =
        pipeline.file("2026-02-11.csv", csv(2000, row -> row == 1842 ? "  " : "Part " + row));

    Result text = pipeline.ferry("run", feed, file);
    Report report = pipeline.ferry("run", feed, file, "--json").report();

    assertThat(text.status()).isEqualTo(1);
    assertThat(text.out())
        .contains(
            "episodes, 2026-02-11.csv, row 1842, field episode_title: expected a value, received an empty string after trimming [required]");
    assertThat(report.rows()).isEqualTo(2000);
    assertThat(report.diagnostics())
        .extracting(Diagnostic::stage, Diagnostic::row, Diagnostic::value)
        .containsExactly(tuple(Step.VALIDATE, 1842L, "  "));
    assertThat(pipeline.records(pipeline.topics().accepted("episodes", ""), READ_UNCOMMITTED))
        .isEmpty();
    assertThat(pipeline.ledger("episodes"))
        .hasSize(2)
        .allMatch(kept -> kept.diagnostics().isEmpty() && kept.diagnosticCount() == 1);
    assertThat(pipeline.ferry("rejections", "--feed", "episodes", "--json").reports())
        .contains(report);
    assertThat(pipeline.ferry("show", "episodes", report.run()).out())
        .contains("row 1842", "sha256", "name: episodes");

    Result check = FerryProcess.run(pipeline.folder(), "check", feed, file, "--json");
    assertThat(check.status()).isEqualTo(1);
    assertThat(check.report().diagnostics()).isEqualTo(report.diagnostics());
  }

  @Test
  void publishesAvroWithLogicalTypesKeysAndOrigins() throws IOException {
    pipeline.deploy(
        """
        name: typed
        fields:
          - {name: Item No, type: string}
          - {name: day, type: date}
          - {name: price, type: decimal, precision: 8, scale: 2}
          - {name: at, type: datetime, zone: Europe/Berlin}
        primaryKey: [Item No, day]
        """);

    Report report =
        pipeline.run(
            "typed",
            "Item No,day,price,at\n007,1970-01-03,1.5,1970-01-01 01:00:01\n",
            "--run-id",
            "a:b");

    String topic = pipeline.topics().accepted("typed", "");
    ConsumerRecord<byte[], byte[]> record = pipeline.records(topic, READ_COMMITTED).getFirst();
    Schema schema = pipeline.registry().schema(WireFormat.schemaId(record.value())).orElseThrow();
    GenericRecord row =
        new GenericDatumReader<GenericRecord>(schema)
            .read(
                null,
                DecoderFactory.get()
                    .binaryDecoder(record.value(), 5, record.value().length - 5, null));
    assertThat(schema.toString())
        .contains("\"logicalType\":\"date\"", "\"logicalType\":\"decimal\"", "timestamp-micros");
    assertThat(row.get(0)).hasToString("007");
    assertThat(row.get(1)).isEqualTo(2);
    assertThat(row.get(2)).isEqualTo(ByteBuffer.wrap(BigInteger.valueOf(150).toByteArray()));
    assertThat(row.get(3)).isEqualTo(1_000_000L);
    assertThat(new String(record.key(), UTF_8)).isEqualTo("[\"007\",\"1970-01-03\"]");
    assertThat(new String(record.headers().lastHeader("ferry.origin").value(), UTF_8))
        .isEqualTo("a:b:0:2");
    assertThat(report.ranges()).containsExactly(new OffsetRange(null, topic, 0, 0, 1, 1));
  }

  @Test
  void aRunIsPublishedOnceAndARejectedOneMayBeSentAgain() {
    pipeline.deploy(episodes("replays", ""));
    String good = csv(3, row -> "Part " + row);

    assertThat(pipeline.run("replays", csv(3, row -> ""), "--run-id", "monday").status())
        .isEqualTo(Status.REJECTED);
    assertThat(pipeline.run("replays", good, "--run-id", "monday").sequence()).isEqualTo(1);
    assertThat(pipeline.run("replays", good, "--run-id", "monday").status())
        .isEqualTo(Status.DUPLICATE);
    assertThat(pipeline.run("replays", good).duplicateOf()).isEqualTo("monday");
    assertThat(
            pipeline
                .run("replays", csv(3, row -> "Other"), "--run-id", "monday")
                .has(Code.RUN_CONFLICT))
        .isTrue();

    assertThat(pipeline.ferry("read", "replays").out().lines()).hasSize(3);
    assertThat(pipeline.ferry("runs", "replays", "--json").reports())
        .map(Report::status)
        .containsExactly(
            Status.REJECTED, Status.ACCEPTED, Status.DUPLICATE, Status.DUPLICATE, Status.REJECTED);
  }

  @Test
  void aRunTooLargeToCacheIsReadBackFromTheLogInOrderAndThenDeleted() {
    pipeline.deploy(episodes("large", ""));
    int rows = 20_000;

    Report report = pipeline.run("large", csv(rows, row -> "x".repeat(10_000)));

    assertThat(report.status()).isEqualTo(Status.ACCEPTED);
    assertThat(
            pipeline.records(pipeline.topics().accepted("large", ""), READ_COMMITTED).stream()
                .map(r -> Integer.parseInt(new String(r.key(), UTF_8)))
                .toList())
        .isEqualTo(IntStream.rangeClosed(2, rows + 1).boxed().toList());
    Topics topics = pipeline.topics();
    for (String topic : List.of(topics.intake(), topics.normalized(), topics.validated())) {
      await()
          .atMost(TestPipeline.PATIENCE)
          .pollInterval(Duration.ofSeconds(1))
          .until(() ->
              pipeline.records(topic, READ_UNCOMMITTED).stream()
                  .allMatch(record -> record.value().length < 10_000));
    }
  }

  @Test
  void aChangedFeedFileIsRefusedUntilItIsApplied() {
    pipeline.deploy(episodes("changing", ""));
    Path changed = pipeline.file("changing.yaml", episodes("changing", "owner: drama"));
    Path retyped =
        pipeline.file("retyped.yaml", episodes("changing", "").replace("integer", "string"));
    Path file = pipeline.file("changing.csv", csv(1, row -> "Pilot"));

    Result refused = pipeline.ferry("run", changed, file);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("ferry apply");
    assertThat(pipeline.ferry("apply", retyped).status()).isEqualTo(2);
    assertThat(pipeline.ferry("apply", changed).succeeded().out()).startsWith("updated: changing");
    assertThat(pipeline.ferry("run", changed, file, "--json").report().owner()).isEqualTo("drama");
  }

  @Test
  void aWrongFeedFileGivesItsLineAndTheNearestKey() {
    Path feed = pipeline.file("wrong.yaml", episodes("wrong", "primarykey: [id]"));

    Result result = pipeline.ferry("run", feed, feed);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("wrong.yaml", "6", "primaryKey").doesNotContain("Exception");
  }
}
