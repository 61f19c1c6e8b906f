package dev.ferry.stage;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Topics;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.registry.SchemaRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/**
 * What a stage is started with.
 *
 * @param partitions of each internal topic and of the ledger
 * @param stateDirectory for this process alone; all in it can be rebuilt from Kafka
 * @param instanceId the same after a restart, so that the process takes its partitions back at once
 */
public record StageContext(
    Cluster cluster,
    Admin admin,
    FeedVersions feeds,
    SchemaRegistry registry,
    int partitions,
    Path stateDirectory,
    String instanceId,
    Clock clock) {

  public Topics topics() {
    return cluster.topics();
  }

  /** Consumer settings under which a restarted process has its partitions back at once. */
  public Map<String, Object> membership(String group) {
    Map<String, Object> settings = new HashMap<>();
    settings.put("group.instance.id", memberName(group));
    settings.put("session.timeout.ms", 15_000);
    settings.put("heartbeat.interval.ms", 1_000);
    // A member's heartbeat thread wakes this often, even when idle.
    settings.put("retry.backoff.ms", 100);
    return settings;
  }

  String memberName(String group) {
    return group + "-" + instanceId;
  }
}
