package dev.ferry.console.metrics;

import dev.ferry.cluster.Futures;
import dev.ferry.cluster.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** How many records wait for each stage, by its group's offsets, so also for one that is down. */
record StageLag(Admin admin, Topics topics) {
  private static final int TIMEOUT_MS = 2_000;

  private record Input(String stage, String group, String topic) {}

  Map<String, Long> read() {
    List<Input> inputs =
        List.of(
            new Input("intake", "event-intake", topics.events()),
            new Input("normalizer", "normalizer", topics.intake()),
            new Input("validator", "validator", topics.normalized()),
            new Input("writer", Topics.WRITER, topics.validated()));
    Map<TopicPartition, Long> starts = offsets(inputs, OffsetSpec.earliest());
    Map<TopicPartition, Long> ends = offsets(inputs, OffsetSpec.latest());
    Map<String, Long> lags = new HashMap<>();
    for (Input input : inputs) {
      Map<TopicPartition, OffsetAndMetadata> committed =
          Futures.await(
              admin
                  .listConsumerGroupOffsets(
                      topics.name(input.group),
                      new ListConsumerGroupOffsetsOptions().timeoutMs(TIMEOUT_MS))
                  .partitionsToOffsetAndMetadata());
      ends.forEach((partition, end) -> {
        if (partition.topic().equals(input.topic)) {
          long read =
              Math.max(readTo(committed.get(partition)), starts.getOrDefault(partition, 0L));
          lags.merge(input.stage, Math.max(0, end - read), Long::sum);
        }
      });
    }
    return lags;
  }

  /** The writer commits the oldest chunk that it still needs, and notes how far it has read. */
  private static long readTo(@Nullable OffsetAndMetadata committed) {
    if (committed == null) {
      return 0;
    }
    String noted = committed.metadata();
    return noted.matches("\\d{1,18}") ? Long.parseLong(noted) : committed.offset();
  }

  private Map<TopicPartition, Long> offsets(List<Input> inputs, OffsetSpec which) {
    Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
    var described =
        admin.describeTopics(
            inputs.stream().map(Input::topic).toList(),
            new DescribeTopicsOptions().timeoutMs(TIMEOUT_MS));
    Futures.await(described.allTopicNames())
        .forEach((topic, description) ->
            description
                .partitions()
                .forEach(info -> wanted.put(new TopicPartition(topic, info.partition()), which)));
    var options = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED).timeoutMs(TIMEOUT_MS);
    Map<TopicPartition, Long> offsets = new HashMap<>();
    Futures.await(admin.listOffsets(wanted, options).all())
        .forEach((partition, info) -> offsets.put(partition, info.offset()));
    return offsets;
  }
}
