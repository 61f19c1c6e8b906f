package dev.ferry.stage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ferry.cluster.Futures;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * What is normal in a group for a moment, but not for long. Only the brokers are asked: a member
 * that hangs, or fails again and again, may believe that it runs well or that it has no work.
 */
record GroupSymptoms(StageContext context, String group, String topic) {
  // A committed offset may rest below a transaction marker or two.
  private static final int MARKERS = 2;

  /** Input that waits, in the partitions that no other instance answers for. */
  Set<String> uncommitted() {
    Map<TopicPartition, OffsetSpec> latest =
        heldByNoneOf(describe().members().stream().filter(member -> !isOurs(member)))
            .collect(toMap(partition -> partition, _ -> OffsetSpec.latest()));
    var visible = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
    var ends = Futures.await(context.admin().listOffsets(latest, visible).all());
    var offsets =
        Futures.await(
            context.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    Set<String> symptoms = new HashSet<>();
    ends.forEach((partition, end) -> {
      OffsetAndMetadata offset = offsets.get(partition);
      long committed = offset == null ? 0 : offset.offset();
      if (end.offset() > committed + MARKERS) {
        symptoms.add(partition + " has input, but has stayed at offset " + committed);
      }
    });
    return symptoms;
  }

  /** Partitions that the last rebalance gave to nobody. */
  Set<String> ownerless() {
    ConsumerGroupDescription description = describe();
    if (description.groupState() != GroupState.STABLE) {
      return Set.of();
    }
    return heldByNoneOf(description.members().stream())
        .map(partition -> partition + " has had no owner")
        .collect(toSet());
  }

  private ConsumerGroupDescription describe() {
    var groups = Futures.await(context.admin().describeConsumerGroups(List.of(group)).all());
    return requireNonNull(groups.get(group));
  }

  /** Streams adds a thread's number to the name. */
  private boolean isOurs(MemberDescription member) {
    return member.groupInstanceId().orElse("").startsWith(context.memberName(group));
  }

  private Stream<TopicPartition> heldByNoneOf(Stream<MemberDescription> members) {
    Set<TopicPartition> held =
        members.flatMap(member -> member.assignment().topicPartitions().stream()).collect(toSet());
    return IntStream.range(0, context.partitions())
        .mapToObj(partition -> new TopicPartition(topic, partition))
        .filter(partition -> !held.contains(partition));
  }
}
