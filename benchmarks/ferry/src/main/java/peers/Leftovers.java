package peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.TopicReader;
import dev.ferry.cluster.Topics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** BOOTSTRAP: the entries in the stages' stores, and the records of runs in the internal topics. */
public final class Leftovers {
  private Leftovers() {}

  public static void main(String[] args) {
    Cluster cluster = Cluster.at(args[0]);
    Topics topics = cluster.topics();
    Set<String> entries = new HashSet<>();
    for (String stage : List.of("normalizer", "validator")) {
      try (TopicReader log = TopicReader.of(cluster, topics.name(stage + "-state-changelog"))) {
        log.readToEnd(change -> {
          String key = stage + change.partition() + new String(change.key(), UTF_8);
          if (change.value() == null) {
            entries.remove(key);
          } else {
            entries.add(key);
          }
        });
      }
    }
    AtomicLong records = new AtomicLong();
    try (TopicReader internal =
        TopicReader.of(
            cluster, topics.events(), topics.intake(), topics.normalized(), topics.validated())) {
      // Only watermarks have no key.
      internal.readToEnd(record -> records.addAndGet(record.key() == null ? 0 : 1));
    }
    System.out.printf("%d entries in stores, %s records of runs%n", entries.size(), records);
  }
}
