package dev.ferry.cli.pipeline;

import dev.ferry.catalog.TopicSetup;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Failures;
import dev.ferry.cluster.Futures;
import dev.ferry.embedded.registry.EmbeddedRegistry;
import dev.ferry.registry.SchemaRegistry;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.jspecify.annotations.Nullable;

/**
 * Where the options have led.
 *
 * @param local null on the operator's cluster
 * @param externalRegistry null for the embedded one
 */
record Connection(
    Cluster cluster,
    @Nullable LocalKafka local,
    @Nullable SchemaRegistry externalRegistry,
    DataDirectory directory,
    int partitions,
    Resources resources,
    PrintWriter err) {

  /** The {@code serve} whose embedded broker this is, if it is another process's. */
  DataDirectory.@Nullable Endpoint host() {
    return local == null ? null : local.host();
  }

  /** Whether running the stages is someone else's job. */
  boolean hasStages() {
    DataDirectory.Endpoint host = host();
    return local == null || (host != null && host.prefix().equals(cluster.topics().prefix()));
  }

  /** {@code setUp} makes and checks the topics, which is always done on a broker of our own. */
  Pipeline pipeline(boolean setUp) {
    Admin admin = reachKafka();
    TopicSetup setup = new TopicSetup(admin, cluster.topics());
    TopicSetup.Layout layout =
        setUp || ownsBroker() ? setup.ensurePipeline(partitions) : setup.existingPipeline();
    SchemaRegistry registry =
        externalRegistry != null ? externalRegistry : resources.own(new EmbeddedRegistry(cluster));
    return new Pipeline(this, admin, layout, registry);
  }

  /** Lets other commands on this data directory use the pipeline. */
  void invite() throws IOException {
    if (ownsBroker()) {
      directory.publish(cluster);
      resources.own(directory::withdraw);
    }
  }

  private boolean ownsBroker() {
    return local != null && local.host() == null;
  }

  private Admin reachKafka() {
    Admin admin;
    try {
      admin = cluster.admin();
    } catch (KafkaException e) {
      String cause = Failures.rootMessage(e);
      throw cause.contains("No resolvable bootstrap")
          ? unreachable("no such host")
          : CommandException.usage("--bootstrap or --kafka-config is wrong: " + cause);
    }
    resources.own(() -> admin.close(Duration.ZERO));
    try {
      Futures.await(
          admin.describeCluster(new DescribeClusterOptions().timeoutMs(15_000)).clusterId());
      return admin;
    } catch (AuthenticationException e) {
      throw unreachable(String.valueOf(e.getMessage()));
    } catch (KafkaException _) {
      throw unreachable("no answer within 15 s");
    }
  }

  private CommandException unreachable(String cause) {
    return CommandException.unavailable(
        "cannot reach Kafka at %s: %s. Check that it is running, and --bootstrap and --kafka-config"
            .formatted(cluster.bootstrap(), cause));
  }
}
