package dev.ferry.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.json.Json;
import dev.ferry.report.TargetStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The latest status of every target, which needs no access to the databases. */
public final class TargetStatuses {
  private final Map<String, TargetStatus> byKey = new HashMap<>();

  private TargetStatuses() {}

  public static TargetStatuses read(Cluster cluster) {
    TargetStatuses statuses = new TargetStatuses();
    try (TopicReader reader = TopicReader.of(cluster, cluster.topics().targets())) {
      reader.readToEnd(record ->
          statuses.byKey.put(
              new String(record.key(), UTF_8), Json.read(record.value(), TargetStatus.class)));
    }
    return statuses;
  }

  /** Empty if no stage has tried the target yet. */
  public Optional<TargetStatus> of(String feed, String target) {
    return Optional.ofNullable(byKey.get(TargetStatus.key(feed, target)));
  }
}
