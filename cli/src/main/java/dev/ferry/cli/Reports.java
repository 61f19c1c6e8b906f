package dev.ferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.ferry.client.Change;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.TopicReader;
import dev.ferry.report.Report;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks up reports by reading their topics.
 *
 * @param feed null for all feeds
 */
record Reports(Cluster cluster, @Nullable String feed) {

  /** The last matching reports of the ledger, oldest first. */
  List<Report> outcomes(Predicate<Report> wanted, int last) {
    Map<Integer, Deque<Report>> byPartition = new TreeMap<>();
    read(
        cluster.topics().runs(),
        (partition, report) -> {
          Deque<Report> kept = byPartition.computeIfAbsent(partition, _ -> new ArrayDeque<>());
          if (wanted.test(report)) {
            kept.add(report);
          }
          if (kept.size() > last) {
            kept.remove();
          }
        });
    List<Report> merged = new ArrayList<>();
    // Merged and not sorted, so that a feed keeps the ledger's order whatever the clocks did.
    while (byPartition.values().stream().anyMatch(reports -> !reports.isEmpty())) {
      merged.add(
          byPartition.values().stream()
              .filter(reports -> !reports.isEmpty())
              .min(comparing(reports -> requireNonNull(reports.element().decidedAt())))
              .orElseThrow()
              .remove());
    }
    return merged.subList(Math.max(0, merged.size() - last), merged.size());
  }

  /** The sequence number of each feed's last run or retraction. */
  Map<String, Long> lastSequences() {
    Map<String, Long> last = new HashMap<>();
    read(
        cluster.topics().runs(),
        (partition, report) ->
            Change.of(report).ifPresent(change -> last.put(report.feed(), change.sequence())));
    return last;
  }

  /** The matching reports of the rejection topic, which has the diagnostics. */
  List<Report> rejections(Predicate<Report> wanted) {
    List<Report> found = new ArrayList<>();
    read(
        cluster.topics().rejected(),
        (partition, report) -> {
          if (wanted.test(report)) {
            found.add(report);
          }
        });
    return found;
  }

  List<Report> open() {
    Map<String, Report> open = new LinkedHashMap<>();
    try (TopicReader reader = TopicReader.of(cluster, cluster.topics().open())) {
      reader.readToEnd(record ->
          open.compute(
              new String(record.key(), UTF_8),
              (key, before) -> record.value() == null ? null : Report.parse(record.value())));
    }
    return open.values().stream()
        .filter(report -> feed == null || feed.equals(report.feed()))
        .toList();
  }

  private void read(String topic, BiConsumer<Integer, Report> handler) {
    byte[] key = feed == null ? null : feed.getBytes(UTF_8);
    try (TopicReader reader =
        feed == null ? TopicReader.of(cluster, topic) : TopicReader.ofFeed(cluster, feed, topic)) {
      reader.readToEnd(record -> {
        if (key == null || Arrays.equals(key, record.key())) {
          handler.accept(record.partition(), Report.parse(record.value()));
        }
      });
    }
  }
}
