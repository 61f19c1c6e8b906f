package dev.ferry.system.deliveries;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.cluster.Futures;
import dev.ferry.intake.delivery.FileKind;
import dev.ferry.intake.manifests.Checksum.Algorithm;
import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.system.TestPipeline;
import dev.ferry.system.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DeliveriesIT {
  private static final Path EXAMPLES = Workspace.ROOT.resolve("examples");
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
  void germanPricesAreHeldToTheirTrailerAndChecksum() throws IOException {
    pipeline.deploy(Files.readString(EXAMPLES.resolve("german-prices/feed.yaml")));
    Path file = EXAMPLES.resolve("german-prices/preise.csv");
    Path altered =
        pipeline
            .file("altered/preise.csv.md5", Files.readString(file.resolveSibling("preise.csv.md5")))
            .resolveSibling("preise.csv");
    Files.writeString(
        altered, Files.readString(file, ISO_8859_1).replace("24,90", "29,40"), ISO_8859_1);

    Report refused = pipeline.ferry("run", "german-prices", altered, "--json").report();
    pipeline.ferry("run", "german-prices", file).succeeded();

    assertThat(refused.counts()).extracting(Count::code).contains(Code.CHECKSUM);
    assertThat(pipeline.ferry("read", "german-prices").out())
        .hasLineCount(5)
        .contains("\"1249.00\"", "Maßband", "\"2026-02-15\"");
  }

  @Test
  void ordersAndLinesArePublishedTogetherOrNotAtAll() throws IOException {
    pipeline.deploy(Files.readString(EXAMPLES.resolve("order-lines/feed.yaml")));
    String orders = pipeline.topics().accepted("order-lines", "orders");
    String lines = pipeline.topics().accepted("order-lines", "lines");

    Report bad =
        pipeline
            .ferry("run", "order-lines", EXAMPLES.resolve("order-lines/bad-delivery"), "--json")
            .report();
    assertThat(bad.diagnostics())
        .extracting(fault -> fault.code() + " " + fault.part() + " " + fault.row())
        .containsExactly("foreignKey lines.csv 3");
    assertThat(pipeline.records(orders, READ_UNCOMMITTED)).isEmpty();
    assertThat(pipeline.records(lines, READ_UNCOMMITTED)).isEmpty();

    Report good =
        pipeline
            .ferry("run", "order-lines", EXAMPLES.resolve("order-lines/delivery"), "--json")
            .succeeded()
            .report();
    assertThat(good.run()).isEqualTo("2026-02-11");
    await()
        .atMost(TestPipeline.PATIENCE)
        .untilAsserted(() -> {
          assertThat(pipeline.records(orders, READ_COMMITTED)).hasSize(3);
          assertThat(pipeline.records(lines, READ_COMMITTED)).hasSize(5);
        });
    // Each transaction has an epoch of its own.
    assertThat(producersOf(orders)).hasSize(1).isEqualTo(producersOf(lines));
  }

  @Test
  void aDropFolderLoadsInOrderAndRejectsWhatNeverBecomesWhole() {
    Path folder = pipeline.folder().resolve("drops");
    deliver("drops/r10.csv", "id\n10\n");
    deliver("drops/r9.csv", "id\n9\n");
    pipeline.file("drops/r8.csv", "id\n8");

    deploy("drops", folder, "ready: manifest, runPattern: 'r([0-9]+)'}\nmanifest: {deadline: 5s");
    await().atMost(TestPipeline.PATIENCE).until(() -> reportsIn(folder).size() == 3);

    assertThat(pipeline.ledger("drops"))
        .extracting(report -> report.run() + " " + report.status())
        .containsExactly("8 rejected", "9 accepted", "10 accepted");
    assertThat(reportsIn(folder.resolve("rejected")).getFirst().diagnostics())
        .extracting(Diagnostic::code)
        .containsExactlyInAnyOrder(Code.DEADLINE, Code.MISSING_PART);
    assertThat(pipeline.ferry("read", "drops").out().lines())
        .containsExactly("{\"id\":9}", "{\"id\":10}");
  }

  @Test
  void aDeliveryThatWasAcceptedButNotMovedIsNotLoadedAgain() {
    Path folder = pipeline.folder().resolve("again");
    pipeline.deploy("name: again\nfields: [{name: id, type: integer}]");
    pipeline.ferry("run", "again", deliver("again/a.csv", "id\n1\n")).succeeded();

    deploy("again", folder, "ready: manifest");
    await().atMost(TestPipeline.PATIENCE).until(() -> !reportsIn(folder).isEmpty());

    assertThat(reportsIn(folder.resolve("accepted")))
        .extracting(Report::status)
        .containsExactly(Status.DUPLICATE);
    assertThat(pipeline.ferry("read", "again").out()).hasLineCount(1);
  }

  @Test
  void aFailingSourceShowsStopsNoOtherAndFollowsItsFeed() {
    deploy("broken", pipeline.file("not-a-folder", ""), "ready: manifest");
    deploy("sound", pipeline.folder().resolve("sound"), "ready: manifest");
    await()
        .atMost(TestPipeline.PATIENCE)
        .until(() -> pipeline.problem().orElse("").contains("feed broken"));

    deliver("sound/a.csv", "id\n1\n");
    await().atMost(TestPipeline.PATIENCE).until(() -> !pipeline.ledger("sound").isEmpty());

    deploy("broken", pipeline.folder().resolve("mended"), "ready: manifest");
    await().atMost(TestPipeline.PATIENCE).until(() -> pipeline.problem().isEmpty());
  }

  private static void deploy(String name, Path folder, String settings) {
    pipeline.deploy(
        "name: %s\nfields: [{name: id, type: integer}]\nsource: {folder: '%s', %s}"
            .formatted(name, folder, settings));
  }

  private static Path deliver(String name, String csv) {
    Path file = pipeline.file(name, csv);
    pipeline.file(name + ".sha256", Algorithm.SHA256.hash(csv));
    return file;
  }

  private static List<Report> reportsIn(Path folder) {
    List<Report> reports = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.endsWith(FileKind.REPORT_FILE)).toList()) {
        reports.add(Report.parse(Files.readAllBytes(file)));
      }
      return List.copyOf(reports);
    } catch (IOException | UncheckedIOException _) {
      // Files are being moved.
      return List.of();
    }
  }

  private static Set<String> producersOf(String topic) {
    List<TopicPartition> written =
        pipeline.records(topic, READ_COMMITTED).stream()
            .map(row -> new TopicPartition(topic, row.partition()))
            .distinct()
            .toList();
    return Futures.await(pipeline.admin().describeProducers(written).all()).values().stream()
        .flatMap(partition -> partition.activeProducers().stream())
        .map(producer -> producer.producerId() + "/" + producer.producerEpoch())
        .collect(toSet());
  }
}
