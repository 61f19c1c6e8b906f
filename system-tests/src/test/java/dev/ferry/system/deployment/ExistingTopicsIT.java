package dev.ferry.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.cluster.Futures;
import dev.ferry.system.Result;
import dev.ferry.system.TestPipeline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.config.ConfigResource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Topics that an operator made or changed are used only if they keep the promises. */
class ExistingTopicsIT {
  private static final String FEED = "{name: stock, fields: [{name: sku, type: string}]}";

  @ParameterizedTest
  @CsvSource({
    "events, retention.ms, 604800000",
    "events, message.timestamp.type, CreateTime",
    "intake, retention.bytes, 1000000",
    "validated, max.message.bytes, 100000",
    "runs, cleanup.policy, compact",
    "runs, unclean.leader.election.enable, true",
    "schemas, retention.ms, 604800000",
    "feeds, cleanup.policy, delete",
    "accepted.stock, cleanup.policy, compact"
  })
  void serveRefusesASettingThatWouldLoseData(String topic, String setting, String value) {
    try (TestPipeline pipeline = new TestPipeline()) {
      pipeline.deploy(FEED);
      set(pipeline, topic, setting, value);

      assertRefused(pipeline, pipeline.topics().name(topic) + " has " + setting + "=" + value);
    }
  }

  @Test
  void serveRefusesPartitionsThatWouldSplitAFeed() {
    try (TestPipeline pipeline = new TestPipeline()) {
      String topic = pipeline.topics().normalized();
      Futures.await(
          pipeline.admin().createPartitions(Map.of(topic, NewPartitions.increaseTo(3))).all());
      awaitSeen(() ->
          pipeline
                  .admin()
                  .describeTopics(List.of(topic))
                  .allTopicNames()
                  .get()
                  .get(topic)
                  .partitions()
                  .size()
              == 3);

      assertRefused(pipeline, topic + " has 3 partitions, but needs 2");
    }
  }

  @Test
  void takesTheOperatorsRetentionOfRowsAndRejections() {
    try (TestPipeline pipeline = new TestPipeline()) {
      pipeline.deploy(FEED);
      set(pipeline, "accepted.stock", "retention.ms", "604800000");
      set(pipeline, "rejected", "retention.ms", "604800000");

      pipeline.ferry("apply", pipeline.file("stock.yaml", FEED)).succeeded();
    }
  }

  private static void assertRefused(TestPipeline pipeline, String fault) {
    Result serve =
        Assertions.assertTimeoutPreemptively(
            TestPipeline.PATIENCE,
            () -> pipeline.ferry("serve", "--stages", "writer", "--port", "0"));

    assertThat(serve.status()).isEqualTo(2);
    assertThat(serve.err()).contains(fault);
  }

  private static void set(TestPipeline pipeline, String name, String setting, String value) {
    var topic = new ConfigResource(ConfigResource.Type.TOPIC, pipeline.topics().name(name));
    var change = new AlterConfigOp(new ConfigEntry(setting, value), AlterConfigOp.OpType.SET);
    Admin admin = pipeline.admin();
    Futures.await(admin.incrementalAlterConfigs(Map.of(topic, List.of(change))).all());
    awaitSeen(() ->
        admin
            .describeConfigs(List.of(topic))
            .all()
            .get()
            .get(topic)
            .get(setting)
            .value()
            .equals(value));
  }

  /** The controller answers before the broker has heard. */
  private static void awaitSeen(Callable<Boolean> change) {
    Awaitility.await().atMost(TestPipeline.PATIENCE).ignoreExceptions().until(change);
  }
}
