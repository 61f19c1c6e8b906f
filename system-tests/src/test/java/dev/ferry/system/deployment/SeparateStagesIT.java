package dev.ferry.system.deployment;

import static dev.ferry.system.deployment.SecureBroker.ADMIN;
import static dev.ferry.system.deployment.SecureBroker.PRODUCER;
import static dev.ferry.system.deployment.SecureBroker.READER;
import static dev.ferry.system.deployment.SecureBroker.SENDER;
import static dev.ferry.system.deployment.SecureBroker.STAGES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.client.FeedProducer;
import dev.ferry.client.OpenRun;
import dev.ferry.cluster.Topics;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Status;
import dev.ferry.system.FerryProcess;
import dev.ferry.system.Result;
import dev.ferry.system.TestPipeline;
import dev.ferry.system.Workspace;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Each stage in a process of its own, two of each Streams app, on a {@link SecureBroker}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SeparateStagesIT {
  private static final Path FOLDER = Workspace.folder("stages");

  /** One on each of the two partitions, so that every instance does some work. */
  private static final List<String> FEEDS =
      IntStream.range(0, 2)
          .mapToObj(partition ->
              IntStream.iterate(1, n -> n + 1)
                  .mapToObj(n -> "stock" + n)
                  .filter(name -> Topics.partitionOf(name, 2) == partition)
                  .findFirst()
                  .orElseThrow())
          .toList();

  private static final Map<String, FerryProcess> PROCESSES = new LinkedHashMap<>();
  private static SecureBroker broker;

  @BeforeAll
  static void start() throws Exception {
    broker = new SecureBroker();
    for (String feed : FEEDS) {
      Workspace.write(
          FOLDER.resolve("feeds/" + feed + ".yaml"),
          """
          name: %s
          fields:
            - {name: sku, type: string}
            - {name: quantity, type: integer, constraints: {minimum: 0}}
          """
              .formatted(feed));
    }
    // All at once on an empty cluster, so that they race to make the topics.
    serve("intake", "intake", "--feeds", "feeds");
    serve("writer", "writer");
    for (String app : List.of("normalizer", "validator")) {
      serve(app + "-1", app);
      serve(app + "-2", app);
    }
    PROCESSES.values().forEach(FerryProcess::awaitReady);
    awaitWorkers(2);
  }

  @AfterAll
  static void stop() {
    PROCESSES.values().forEach(FerryProcess::close);
    broker.close();
  }

  @Test
  @Order(1)
  void everyProcessIsHealthy() {
    HttpClient http = HttpClient.newHttpClient();
    for (FerryProcess process : PROCESSES.values()) {
      URI health = URI.create(process.awaitReady().replaceFirst(".* at ", "") + "/health");
      HttpRequest request = HttpRequest.newBuilder(health).build();
      await()
          .atMost(TestPipeline.PATIENCE)
          .until(
              () -> http.send(request, HttpResponse.BodyHandlers.ofString()).statusCode() == 200);
    }
  }

  @Test
  @Order(2)
  void rejectsABadFileThenPublishesItsFixOnce() {
    String feed = FEEDS.getFirst();
    Workspace.write(FOLDER.resolve("bad.csv"), "sku,quantity\nA,1\nB,-2\nC,many\n");
    Workspace.write(FOLDER.resolve("good.csv"), "sku,quantity\nA,1\nB,2\nC,3\n");

    Result bad = ferry(SENDER, "run", feed, "bad.csv", "--run-id", "monday", "--json");
    Result good = ferry(SENDER, "run", feed, "good.csv", "--run-id", "monday", "--json");
    Result again = ferry(SENDER, "run", feed, "good.csv", "--run-id", "monday", "--json");

    assertThat(bad.report().diagnostics())
        .extracting(Diagnostic::code)
        .containsExactly(Code.MINIMUM, Code.TYPE);
    assertThat(good.succeeded().report().status()).isEqualTo(Status.ACCEPTED);
    assertThat(again.succeeded().report().status()).isEqualTo(Status.DUPLICATE);
    assertThat(ferry(READER, "read", feed, "--run-id", "monday").succeeded().out().lines())
        .containsExactly(
            "{\"sku\":\"A\",\"quantity\":1}",
            "{\"sku\":\"B\",\"quantity\":2}",
            "{\"sku\":\"C\",\"quantity\":3}");
  }

  @Test
  @Order(3)
  void judgesEventsOnEveryInstance() throws Exception {
    try (FeedProducer producer = new FeedProducer(broker.as(PRODUCER))) {
      for (String feed : FEEDS) {
        assertThat(send(producer, feed, "tuesday", 5)).isEqualTo(Status.ACCEPTED);
        assertThat(send(producer, feed, "tuesday", 5)).isEqualTo(Status.DUPLICATE);
        assertThat(send(producer, feed, "wednesday", -5)).isEqualTo(Status.REJECTED);
      }
    }
  }

  @Test
  @Order(4)
  void refusesAWrongPasswordWithoutShowingIt() {
    Result refused = ferry("stranger", "runs");

    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.err())
        .contains("Authentication failed")
        .doesNotContain(SecureBroker.password("stranger"));
  }

  @Test
  @Order(5)
  void oneInstanceTakesOverFromTheOther() throws Exception {
    PROCESSES.remove("normalizer-1").stop();
    PROCESSES.remove("validator-1").stop();
    awaitWorkers(1);

    try (FeedProducer producer = new FeedProducer(broker.as(PRODUCER))) {
      for (String feed : FEEDS) {
        assertThat(send(producer, feed, "thursday", 7)).isEqualTo(Status.ACCEPTED);
        assertThat(send(producer, feed, "tuesday", 5)).isEqualTo(Status.DUPLICATE);
      }
    }
  }

  @Test
  @Order(6)
  void logsNoRefusalAndNoPassword() throws IOException {
    for (String name : PROCESSES.keySet()) {
      assertThat(Files.readString(FOLDER.resolve(name + "/logs/ferry.log")))
          .doesNotContain("Authorization", "AUTHORIZATION", "-secret");
    }
  }

  private static Status send(FeedProducer producer, String feed, String id, int quantity)
      throws Exception {
    try (OpenRun run = producer.open(feed, id)) {
      run.send(Map.of("sku", "A", "quantity", quantity));
      return run.finish().get(TestPipeline.PATIENCE.toSeconds(), TimeUnit.SECONDS).status();
    }
  }

  /** Waits until each Streams app has this many instances, all with a partition. */
  private static void awaitWorkers(int count) {
    try (Admin admin = broker.as(ADMIN).admin()) {
      await()
          .atMost(TestPipeline.PATIENCE)
          .untilAsserted(() ->
              assertThat(
                      admin
                          .describeConsumerGroups(List.of("ferry.normalizer", "ferry.validator"))
                          .all()
                          .get()
                          .values())
                  .allSatisfy(group ->
                      assertThat(group.members())
                          .hasSize(count)
                          .noneMatch(member -> member.assignment().topicPartitions().isEmpty())));
    }
  }

  private static void serve(String name, String stage, String... options) {
    Stream<String> args =
        Stream.of(
            "serve", "--stages", stage, "--port", "0", "--partitions", "2", "--data-dir", name);
    PROCESSES.put(name, start(STAGES, Stream.concat(args, Stream.of(options)).toArray()));
  }

  private static Result ferry(String user, Object... args) {
    try (FerryProcess command = start(user, args)) {
      return command.result();
    }
  }

  private static FerryProcess start(String user, Object... args) {
    return FerryProcess.start(FOLDER, broker.environment(user), args);
  }
}
