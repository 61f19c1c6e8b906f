package dev.ferry.soak;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.apache.kafka.clients.admin.TransactionState.ONGOING;
import static org.apache.kafka.clients.admin.TransactionState.PREPARE_ABORT;
import static org.apache.kafka.clients.admin.TransactionState.PREPARE_COMMIT;

import dev.ferry.cluster.Cluster;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.common.TopicPartition;

/** Says where a soak is stuck, for a build log that may be all that is left of it. */
record Postmortem(Deployment deployment, Traffic traffic) {
  private static final int LINE_LENGTH = 300;
  private static final long LONG_TRANSACTION_MILLIS = 60_000;

  String take() {
    var waiting = traffic.waiting().values().stream().collect(groupingBy(it -> it, counting()));
    return Stream.of(
            deployment.all().map(service -> service + " logged: " + tried(() -> lastLog(service))),
            deployment.stages.stream().map(stage -> stage + ": " + tried(() -> health(stage))),
            Stream.of("owners: " + tried(this::owners)),
            Stream.of("stopped: " + deployment.unexpectedExits()),
            Stream.of("long transactions: " + tried(this::longTransactions)),
            waiting.entrySet().stream().map(it -> it.getValue() + " waiting for " + it.getKey()))
        .flatMap(lines -> lines)
        .map(line -> line.substring(0, Math.min(line.length(), LINE_LENGTH)))
        .collect(joining("\n"));
  }

  private static String lastLog(Service service) throws IOException {
    List<String> lines = Files.readAllLines(service.log());
    return lines.stream().filter(line -> line.matches("\\d{4}-.*")).reduce("", (a, last) -> last);
  }

  private static String health(Service stage) throws IOException, InterruptedException {
    String ready = stage.process().awaitReady();
    URI url = URI.create(ready.substring(ready.indexOf("http://")) + "/health");
    HttpRequest request = HttpRequest.newBuilder(url).timeout(Duration.ofSeconds(10)).build();
    return HttpClient.newHttpClient().send(request, BodyHandlers.ofString()).body();
  }

  private String owners() throws Exception {
    try (Admin admin = Cluster.at(deployment.bootstrap()).admin()) {
      var groups = admin.listGroups().all().get().stream().map(GroupListing::groupId).toList();
      return admin.describeConsumerGroups(groups).all().get().values().stream()
          .map(group -> group.groupId() + " " + group.groupState() + " " + shares(group))
          .collect(joining(", "));
    }
  }

  private static List<List<Integer>> shares(ConsumerGroupDescription group) {
    return group.members().stream()
        .map(member -> member.assignment().topicPartitions())
        .map(share -> share.stream().map(TopicPartition::partition).toList())
        .toList();
  }

  private String longTransactions() throws Exception {
    try (Admin admin = Cluster.at(deployment.bootstrap()).admin()) {
      var open =
          new ListTransactionsOptions()
              .filterStates(List.of(ONGOING, PREPARE_COMMIT, PREPARE_ABORT))
              .filterOnDuration(LONG_TRANSACTION_MILLIS);
      return admin.listTransactions(open).all().get().toString();
    }
  }

  private static String tried(Callable<String> look) {
    try {
      return look.call();
    } catch (Exception e) {
      return "unknown, for " + e;
    }
  }
}
