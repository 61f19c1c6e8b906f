package dev.ferry.stage;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Topics;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.registry.SchemaRegistry;
import java.nio.file.Path;
import java.time.Clock;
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
}
