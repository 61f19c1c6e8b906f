package dev.ferry.system.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ferry.cli.pipeline.StageName;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.system.TestPipeline;
import dev.ferry.system.console.Served.Answer;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleApiIT {
  private static final String GOOD = "id,quantity\n1,2\n2,3\n";

  private static TestPipeline pipeline;
  private static Served console;

  @BeforeAll
  static void start() {
    pipeline =
        new TestPipeline()
            .start(StageName.INTAKE, StageName.NORMALIZER, StageName.VALIDATOR, StageName.WRITER);
    console = new Served(pipeline, "console", Map.of());
  }

  @AfterAll
  static void stop() {
    console.close();
    pipeline.close();
  }

  @Test
  void anUploadIsAnsweredWithItsReportWhichTheNextRequestFinds() {
    String feed = deploy("main");

    Answer bad = console.post(feed + "/runs?name=a.csv&run=r1", "id,quantity\n1,2\n2,=many\n");
    assertThat(bad.status()).isEqualTo(422);
    assertThat(bad.report().diagnostics().getFirst().row()).isEqualTo(3);
    assertThat(console.get(feed + "/runs/r1").report()).isEqualTo(bad.report());
    assertThat(console.get(feed + "/runs/r1?format=csv").body())
        .contains("a.csv,3,3,quantity,'=many,");

    Answer good = console.post(feed + "/runs?name=a.csv&run=r1", GOOD);
    Answer again = console.post(feed + "/runs?name=b.csv&run=r1", GOOD);
    assertThat(List.of(good.status(), again.status())).containsOnly(200);
    assertThat(console.get(feed + "/runs/r1").report()).isEqualTo(good.report());
    assertThat(console.get(feed + "/runs/r1?attempt=" + bad.report().attempt()).report())
        .isEqualTo(bad.report());

    Answer page = console.get("/api/runs?feed=main&limit=2");
    assertThat(page.json().findValuesAsText("status")).containsExactly("duplicate", "accepted");
    String next = page.headers().firstValue("Link").orElseThrow().replaceAll("<|>.*", "");
    JsonNode rest = console.get("/api/runs" + next).json();
    assertThat(rest).hasSize(1);
    assertThat(console.get("/api/reports/" + rest.at("/0/id").asText()).report())
        .isEqualTo(bad.report());
    assertThat(console.get(feed).json().get("recent")).hasSize(3);
  }

  @Test
  void theSuppliersFileHasEveryFaultOrSaysHowManyItLacks() {
    String feed = deploy("faulty");
    String csv = "id,quantity\n" + "1,x\n".repeat(150);

    Answer checked = console.post(feed + "/check?format=csv", csv);
    console.post(feed + "/runs?run=r", csv);

    assertThat(checked.status()).isEqualTo(422);
    assertThat(checked.body()).hasLineCount(151);
    assertThat(console.get(feed + "/runs/r?format=csv").body())
        .hasLineCount(102)
        .contains("quantity,,faults of this kind that are not listed: 50,type");
  }

  @Test
  void countersHoldTheWholeLedgerInAConsoleThatStartsLater() {
    String feed = deploy("counted");
    console.post(feed + "/runs", GOOD);

    try (Served later = new Served(pipeline, "console", Map.of())) {
      await()
          .atMost(TestPipeline.PATIENCE)
          .untilAsserted(() ->
              assertThat(later.get("/metrics").body())
                  .contains(
                      "ferry_runs_total{feed=\"counted\",outcome=\"accepted\"} 1.0",
                      "ferry_runs_total{feed=\"counted\",outcome=\"rejected\"} 0.0",
                      "ferry_rows_total{feed=\"counted\",outcome=\"accepted\"} 2.0",
                      "ferry_time_to_outcome_seconds_count{feed=\"counted\"} 1",
                      "ferry_last_accepted_age_seconds{feed=\"counted\"}",
                      "ferry_open_runs{feed=\"counted\"} 0.0",
                      "ferry_stage_lag_records{stage=\"writer\"}",
                      "ferry_stage_up{stage=\"console\"} 1.0"));
    }
  }

  @Test
  void aRunWithNoOutcomeYetIsOpenAtItsLocationUntilItHasOne() {
    String feed = deploy("slow");
    pipeline.stop(StageName.WRITER);
    String location;
    try {
      Answer open = console.post(feed + "/runs?wait=0", GOOD);
      location = feed + "/" + open.headers().firstValue("Location").orElseThrow();
      assertThat(open.status()).isEqualTo(202);
      assertThat(console.get(location).report().status()).isEqualTo(Status.OPEN);
    } finally {
      pipeline.start(StageName.WRITER);
    }
    await()
        .atMost(TestPipeline.PATIENCE)
        .until(() -> console.get(location).report().status() == Status.ACCEPTED);
    assertThat(console.get("/api/runs?feed=slow").json()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026/02/11", "a//b/", "50% + é?#;x", "a\\b", "a%2Fb", "../up"})
  void aRunIdMayBeAnyPrintableText(String run) {
    String feed = deploy("ids");
    Answer sent = console.post(feed + "/runs?run=" + URLEncoder.encode(run, UTF_8), GOOD);

    Answer found = console.get(feed + "/" + sent.headers().firstValue("Location").orElseThrow());
    assertThat(found.status()).as(found.body()).isEqualTo(200);
    assertThat(found.report().run()).isEqualTo(run);
  }

  @Test
  void aCheckACutOffUploadAndARefusedOneLeaveNothingBehind() throws IOException {
    String feed = deploy("nothing");
    String post = "POST " + feed + "/runs HTTP/1.1\nHost: localhost\n";

    assertThat(console.post(feed + "/check", GOOD).report().status()).isEqualTo(Status.VALID);
    assertThat(console.raw(post + "Content-Length: 1000\n\n" + GOOD)).contains(" 400 ", "cut off");
    assertThat(console.raw(post + "Transfer-Encoding: chunked\n\n12\nid,quantity\n1,2\n\n"))
        .contains(" 400 ");
    assertThat(console.raw(post + "Content-Length: 2000001\n\n")).contains(" 413 ", "maxBytes");
    assertThat(
            console.raw(
                post + "Content-Type: multipart/form-data; boundary=x\nContent-Length: 2\n\n--"))
        .contains(" 415 ");
    assertThat(console.post(feed + "/runs?check=true", GOOD).body()).contains("no parameter check");
    assertThat(console.post(feed + "/runs?run=", GOOD).body()).contains("run is empty");
    assertThat(console.post(feed + "/runs?name=a%00.csv", GOOD).body()).contains("printable");
    assertThat(console.post(feed + "/runs", GOOD, "Origin", "https://other.example").status())
        .isEqualTo(403);
    assertThat(console.raw("GET /api/runs HTTP/1.1\nHost: other.example\n\n"))
        .contains(" 403 ", "{\"error\":");

    // Anything that had been sent would be decided before this is.
    console.post(feed + "/runs?run=last", GOOD);
    assertThat(pipeline.ledger("nothing")).extracting(Report::run).containsExactly("last");
    assertThat(files()).noneMatch(file -> file.contains("upload-"));
  }

  @Test
  void aFileNameIsNeverAPathAndASensitiveValueIsNeverShown() throws IOException {
    String feed = deploy("private");
    String csv = "id,quantity,iban\n1,2,XX-secret\n";

    Answer sent = console.post(feed + "/runs?run=r&name=../../escaped.csv", csv);

    assertThat(sent.report().parts().getFirst().name()).isEqualTo("escaped.csv");
    assertThat(files()).noneMatch(file -> file.contains("escaped"));
    assertThat(
            List.of(
                sent,
                console.post(feed + "/check", csv),
                console.get(feed + "/runs/r?format=csv"),
                console.get("/api/runs")))
        .allSatisfy(answer -> assertThat(answer.body()).contains("iban").doesNotContain("secret"));
  }

  @Test
  void aProcessWithNoConsoleHasOnlyHealthAndMetricsAndKeepsItsToken() {
    String[] token = {"Authorization", "Bearer s3cret"};
    try (Served targets = new Served(pipeline, "targets", Map.of("FERRY_TOKEN", "s3cret"))) {
      assertThat(targets.get("/health").status()).isEqualTo(200);
      assertThat(targets.get("/metrics").status()).isEqualTo(401);
      assertThat(targets.get("/metrics", token).body())
          .contains("ferry_stage_up{stage=\"targets\"}")
          .doesNotContain("ferry_runs");
      assertThat(targets.get("/api/runs", token).status()).isEqualTo(404);
    }
  }

  @Test
  void eachRouteTakesTheParametersThatOpenApiDescribes() {
    for (var path : console.get("/api/openapi.json").json().get("paths").properties()) {
      String url = path.getKey().replaceAll("\\{\\w+}", "x") + "?unknown=1";
      String described =
          StreamSupport.stream(path.getValue().findValue("parameters").spliterator(), false)
              .filter(parameter -> parameter.get("in").asText().equals("query"))
              .map(parameter -> parameter.get("name").asText())
              .collect(Collectors.joining(", "));
      if (!described.isEmpty()) {
        Answer answer = path.getValue().has("post") ? console.post(url, "") : console.get(url);
        assertThat(answer.json().get("error").asText()).endsWith("there is " + described);
      }
    }
  }

  private static String deploy(String name) {
    return "/api/feeds/" + pipeline.deploy(Served.FEED.formatted(name)).name();
  }

  /** All that the console's own process keeps. */
  private static List<String> files() throws IOException {
    try (Stream<Path> files = Files.walk(pipeline.folder().resolve("data"))) {
      return files.map(Path::toString).toList();
    }
  }
}
