package dev.ferry.system.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.ferry.client.RejectionReader;
import dev.ferry.cluster.Futures;
import dev.ferry.json.Json;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import dev.ferry.system.TestPipeline;
import dev.ferry.system.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RejectionsIT {
  private final TestPipeline pipeline = new TestPipeline();

  @AfterEach
  void stop() {
    pipeline.close();
  }

  @Test
  void readersStartWhereTheyAreToldAndAGroupResumesAfterItsCommit() {
    reject("a", "1", "x");
    try (RejectionReader fromNow = RejectionReader.fromNow(pipeline.cluster());
        RejectionReader group = inGroup()) {
      assertThat(runs(group)).containsExactly("1");
      group.commit();
      reject("b", "2", "x");
      assertThat(runs(group)).containsExactly("2");
      assertThat(runs(fromNow)).containsExactly("2");
    }

    try (RejectionReader group = inGroup();
        RejectionReader filtered = RejectionReader.fromStart(pipeline.cluster()).onlyFeed("a")) {
      assertThat(runs(group)).containsExactly("2");
      assertThat(runs(filtered)).containsExactly("1");
    }
  }

  @Test
  void theWebhookExampleRetriesAndKeepsSuppliersTextAsText() throws IOException {
    List<String> posts = new CopyOnWriteArrayList<>();
    HttpServer webhook =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    webhook.createContext(
        "/hook",
        exchange -> {
          posts.add(Json.MAPPER.readTree(exchange.getRequestBody()).get("text").asText());
          exchange.sendResponseHeaders(posts.size() == 1 ? 503 : 204, -1);
          exchange.close();
        });
    webhook.start();
    reject("orders", "r1", "received \"<!channel>\"\n& more");

    ProcessBuilder example =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                "cli/target/ferry/lib/*",
                "examples/alert-webhook/AlertWebhook.java")
            .directory(Workspace.ROOT.toFile())
            .redirectErrorStream(true)
            .redirectOutput(pipeline.folder().resolve("webhook.log").toFile());
    example.environment().put("FERRY_BOOTSTRAP", pipeline.cluster().bootstrap());
    example.environment().put("FERRY_PREFIX", pipeline.topics().prefix());
    example
        .environment()
        .put("WEBHOOK_URL", "http://127.0.0.1:" + webhook.getAddress().getPort() + "/hook");
    Process process = example.start();
    try {
      await().atMost(TestPipeline.PATIENCE).until(() -> posts.size() == 2 || !process.isAlive());
    } finally {
      process.destroyForcibly();
      webhook.stop(0);
    }

    String alert =
        """
        Ferry: rejected orders, run r1, faults: 1
        orders: received "&lt;!channel&gt;" &amp; more [type]\
        """;
    assertThat(posts).containsExactly(alert, alert);
  }

  private RejectionReader inGroup() {
    return RejectionReader.inGroup(pipeline.cluster(), pipeline.topics().name("pager"));
  }

  private static List<String> runs(RejectionReader reader) {
    List<String> runs = new ArrayList<>();
    reader.readToEnd(report -> runs.add(report.run()));
    return runs;
  }

  private void reject(String feed, String run, String message) {
    Report report =
        Report.builder(feed, run, "1", Status.REJECTED)
            .findings(Findings.of(Diagnostic.of(Step.NORMALIZE, Code.TYPE, message)))
            .build();
    try (var producer = pipeline.cluster().producer(Map.of())) {
      Futures.await(
          producer.send(
              new ProducerRecord<>(
                  pipeline.topics().rejected(), feed.getBytes(UTF_8), report.toJson())));
    }
  }
}
