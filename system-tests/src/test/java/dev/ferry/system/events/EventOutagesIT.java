package dev.ferry.system.events;

import static dev.ferry.system.events.Events.event;
import static dev.ferry.system.events.Events.manifest;
import static dev.ferry.system.events.Events.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.cli.pipeline.StageName;
import dev.ferry.client.RejectionReader;
import dev.ferry.cluster.Futures;
import dev.ferry.intake.events.EventIntakeStage;
import dev.ferry.registry.RegistryException;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.registry.WireFormat;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import dev.ferry.system.TestPipeline;
import dev.ferry.wire.Attempt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EventOutagesIT {
  private static TestPipeline pipeline;
  private static Events events;

  @BeforeAll
  static void start() {
    pipeline = TestPipeline.started();
    events = new Events(pipeline);
    pipeline.deploy("{name: orders, fields: [{name: id}]}");
  }

  @AfterAll
  static void stop() {
    events.close();
    pipeline.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"INTAKE", "NORMALIZER"})
  void aCompleteRunOutlastsAStageThatIsDownPastItsDeadline(StageName stage) throws Exception {
    String feed = "without-" + stage;
    pipeline.deploy("{name: " + feed + ", fields: [{name: id}], manifest: {deadline: 1s}}");
    Attempt run = new Attempt(feed, "r1", "1");
    // In a transaction, the run's end is appended on time but cannot be read until the stage is
    // down.
    try (var held =
        pipeline.cluster().producer(Map.of("transactional.id", pipeline.topics().name(feed)))) {
      held.initTransactions();
      held.beginTransaction();
      held.send(events.record(1, event(run, row(2, "b") + "," + manifest(2)))).get();
      events.sendTo(0, event(run, row(1, "a")));
      events.answerTo(new Attempt(feed, "r0", "1"), manifest(0));
      pipeline.stop(stage);
      held.commitTransaction();
    }
    Thread.sleep(4_000);
    pipeline.start(stage);

    assertThat(pipeline.awaitOutcome(feed, "r1").status()).isEqualTo(Status.ACCEPTED);
    assertThat(events.published(feed)).containsExactly("a", "b");
  }

  @Test
  void aFloodOfBadEventsIsCountedExactlyAcrossAFenceAndARestart() {
    try (RejectionReader rejections = RejectionReader.fromNow(pipeline.cluster())) {
      events.send(flood(0));
      String intake = pipeline.topics().name("event-intake-intake");
      Futures.await(pipeline.admin().fenceProducers(List.of(intake)).all());
      events.send(flood(5_000));
      Report good = events.answerTo(new Attempt("orders", "amid", "1"), row(1, "a"), manifest(1));
      pipeline.stop(StageName.INTAKE);
      pipeline.start(StageName.INTAKE);

      List<Report> reports = new ArrayList<>();
      await()
          .atMost(TestPipeline.PATIENCE)
          .untilAsserted(() -> {
            rejections.readToEnd(reports::add);
            assertThat(reports.stream().mapToLong(Report::diagnosticCount).sum()).isEqualTo(20_000);
          });
      assertThat(good.status()).isEqualTo(Status.ACCEPTED);
      assertThat(reports)
          .hasSizeLessThan(300)
          .noneMatch(report -> report.toString().contains("secret"));
      assertThat(reports.getFirst().diagnostics().getFirst().message())
          .containsPattern("\\.events, partition \\d, offset");
    }
    await()
        .atMost(TestPipeline.PATIENCE)
        .until(() ->
            pipeline.records(pipeline.topics().events(), IsolationLevel.READ_COMMITTED).isEmpty());
  }

  @Test
  void anAvroEventWaitsForTheRegistryWhileOtherPartitionsGoOn() {
    Schema schema =
        SchemaBuilder.record("Event")
            .fields()
            .requiredString("feed")
            .requiredString("run")
            .name("manifest")
            .type()
            .map()
            .values()
            .longType()
            .noDefault()
            .endRecord();
    ByteWriter body = new ByteWriter(32);
    body.writeString("orders");
    body.writeString("avro");
    body.writeLong(1);
    body.writeString("rows");
    body.writeLong(0);
    body.writeLong(0);
    int id = pipeline.registry().register("events-value", schema);
    AtomicBoolean down = new AtomicBoolean(true);

    pipeline.stop(StageName.INTAKE);
    try (Stage intake = EventIntakeStage.start(withRegistryDownWhile(down))) {
      events.sendTo(1, WireFormat.frame(id, body.array(), 0, body.size()));
      await().atMost(TestPipeline.PATIENCE).until(() -> intake.problem().isPresent());
      assertThat(intake.problem().orElseThrow()).contains("waits for the schema registry");
      assertThat(
              events
                  .answerTo(new Attempt("orders", "json", "1"), row(1, "j"), manifest(1))
                  .status())
          .isEqualTo(Status.ACCEPTED);

      down.set(false);
      assertThat(pipeline.awaitOutcome("orders", "avro").status()).isEqualTo(Status.ACCEPTED);
      assertThat(intake.problem()).isEmpty();
    } finally {
      pipeline.start(StageName.INTAKE);
    }
  }

  @Test
  void noRowIsLostWhileASecondIntakeComesAndGoes() {
    pipeline.deploy("{name: shared, fields: [{name: id}]}");
    Attempt run = new Attempt("shared", "r1", "1");
    int rows = 0;
    try (Stage second = EventIntakeStage.start(pipeline.context("second"))) {
      for (int after = 0; after < 200; after += second.isReady() ? 1 : 0) {
        events.send(run, row(++rows, rows));
      }
    }
    events.send(run, row(++rows, rows), manifest(rows));

    Report report = pipeline.awaitOutcome("shared", "r1");
    assertThat(report.status()).isEqualTo(Status.ACCEPTED);
    assertThat(report.rows()).isEqualTo(rows);
  }

  /** 10,000 events: half unreadable, and half for feeds that do not exist. */
  private static List<byte[]> flood(int from) {
    return IntStream.range(from, from + 5_000)
        .boxed()
        .flatMap(n ->
            Stream.of(
                ("secret " + n).getBytes(UTF_8),
                event(new Attempt("feed" + n, "r", "1"), row(1, "secret"))))
        .toList();
  }

  private static StageContext withRegistryDownWhile(AtomicBoolean down) {
    StageContext real = pipeline.context("intake");
    SchemaRegistry registry =
        new SchemaRegistry() {
          @Override
          public int register(String subject, Schema schema) {
            return real.registry().register(subject, schema);
          }

          @Override
          public Optional<Schema> schema(int id) {
            if (down.get()) {
              throw new RegistryException(RegistryException.UNREACHABLE, "no answer", null);
            }
            return real.registry().schema(id);
          }
        };
    return new StageContext(
        real.cluster(),
        real.admin(),
        real.feeds(),
        registry,
        real.partitions(),
        real.stateDirectory(),
        real.instanceId(),
        real.clock());
  }
}
