package dev.ferry.soak;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ferry.system.TestPostgres;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Compares what was sent with what came out, using only plain consumers, JSON, Avro and SQL. */
record Checker(String bootstrap, TestPostgres database, List<Sent> sent) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Whether abandoned attempts have reached their deadlines and the database has caught up. */
  boolean isSettled() {
    Set<String> open = new HashSet<>();
    for (var listing : read("ferry.open", "read_committed")) {
      open.remove(listing.key());
      if (listing.value() != null) {
        open.add(listing.key());
      }
    }
    return open.isEmpty()
        && Deployment.FEEDS.stream()
            .allMatch(feed ->
                Long.parseLong(database.rows("select count(*) from " + feed).getFirst())
                    >= goodRuns(feed).mapToLong(Sent::rows).sum());
  }

  /** Returns a summary. */
  String check() throws IOException {
    List<JsonNode> ledger = new ArrayList<>();
    for (var record : read("ferry.runs", "read_committed")) {
      ledger.add(JSON.readTree(record.value()));
    }
    List<String> attempts =
        ledger.stream().map(r -> r.get("run").asText() + " " + r.get("attempt").asText()).toList();
    assertThat(attempts).as("attempts with an outcome").doesNotHaveDuplicates();
    Set<String> answered = new HashSet<>(attempts);
    assertThat(
            sent.stream()
                .flatMap(run -> run.attempts().stream().map(id -> run.run() + " " + id))
                .filter(it -> !answered.contains(it)))
        .as("attempts with no outcome")
        .isEmpty();
    assertThat(
            ledger.stream().flatMap(report -> report.findValuesAsText("code").stream()).distinct())
        .isSubsetOf("minLength", "deadline", "missing-rows", "missing-part");
    long rows = 0;
    long aborted = 0;
    for (String feed : Deployment.FEEDS) {
      List<String> expected = expectedRows(feed, ledger);
      List<String> committed = rowsOf(feed, "read_committed");
      List<String> everSent = rowsOf(feed, "read_uncommitted");
      assertSame(committed, expected, "the topic of " + feed);
      assertSame(
          everSent.stream().distinct().sorted().toList(),
          expected.stream().sorted().toList(),
          "all that was ever sent for " + feed);
      assertSame(
          database.rows("select id from " + feed).stream().sorted().toList(),
          expected.stream().sorted().toList(),
          "the table of " + feed);
      rows += committed.size();
      aborted += everSent.size() - committed.size();
    }
    Map<String, Long> outcomes =
        ledger.stream()
            .collect(
                Collectors.groupingBy(
                    report -> report.get("status").asText(), Collectors.counting()));
    return "%d runs, outcomes %s, %d rows published, %d rows in aborted transactions"
        .formatted(sent.size(), outcomes, rows, aborted);
  }

  /** Every good run once and no other, in the ledger's order. */
  private List<String> expectedRows(String feed, List<JsonNode> ledger) {
    Map<String, Sent> good = goodRuns(feed).collect(toMap(Sent::run, run -> run));
    List<JsonNode> accepted =
        ledger.stream()
            .filter(r ->
                r.get("feed").asText().equals(feed) && r.get("status").asText().equals("accepted"))
            .toList();
    assertThat(accepted)
        .map(report -> report.get("run").asText())
        .containsExactlyInAnyOrderElementsOf(good.keySet());
    assertThat(accepted)
        .map(report -> report.get("sequence").asInt())
        .isEqualTo(IntStream.rangeClosed(1, good.size()).boxed().toList());
    return accepted.stream()
        .flatMap(report -> good.get(report.get("run").asText()).values().stream())
        .toList();
  }

  private Stream<Sent> goodRuns(String feed) {
    return sent.stream().filter(run -> run.feed().equals(feed) && !run.bad());
  }

  private static void assertSame(List<String> actual, List<String> expected, String what) {
    int difference = Arrays.mismatch(actual.toArray(), expected.toArray());
    assertThat(difference)
        .as(
            "the first wrong row in %s, of %d where %d are due",
            what, actual.size(), expected.size())
        .isEqualTo(-1);
  }

  private List<String> rowsOf(String feed, String isolation) throws IOException {
    List<String> rows = new ArrayList<>();
    for (var record : read("ferry.accepted." + feed, isolation)) {
      rows.add(
          DecoderFactory.get()
              .binaryDecoder(record.value(), 5, record.value().length - 5, null)
              .readString());
    }
    return rows;
  }

  private List<ConsumerRecord<String, byte[]>> read(String topic, String isolation) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            bootstrap,
            "isolation.level",
            isolation,
            "max.poll.records",
            50_000,
            "fetch.max.wait.ms",
            10);
    List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer())) {
      var partitions =
          consumer.partitionsFor(topic).stream()
              .map(p -> new TopicPartition(topic, p.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      var ends = consumer.endOffsets(partitions);
      while (partitions.stream().anyMatch(p -> consumer.position(p) < ends.get(p))) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
    }
    return records;
  }
}
