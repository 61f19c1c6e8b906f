package dev.ferry.intake.pulls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.TopicReader;
import dev.ferry.cluster.Topics;
import dev.ferry.report.Report;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Follows one fact about a feed through the ledger. It looks back from the end only as far as it
 * must, and never reads a record twice.
 */
final class LedgerTail<T> {
  private static final long FIRST_WINDOW = 1_000;
  private static final long GROWTH = 8;

  private final Cluster cluster;
  private final Admin admin;
  private final String feed;
  private final Function<Report, Optional<T>> fact;
  private final BinaryOperator<T> earlierAndLater;
  private long readTo;
  private @Nullable T known;

  /** Follows the value that {@code earlierAndLater} picks among the feed's latest reports. */
  LedgerTail(
      Cluster cluster,
      Admin admin,
      String feed,
      Function<Report, Optional<T>> fact,
      BinaryOperator<T> earlierAndLater) {
    this.cluster = cluster;
    this.admin = admin;
    this.feed = feed;
    this.fact = fact;
    this.earlierAndLater = earlierAndLater;
  }

  /** The fact as of every transaction that had committed before this call. */
  Optional<T> latest() {
    String topic = cluster.topics().runs();
    var described = Futures.await(admin.describeTopics(List.of(topic)).allTopicNames());
    int partitions = requireNonNull(described.get(topic)).partitions().size();
    TopicPartition partition = new TopicPartition(topic, Topics.partitionOf(feed, partitions));
    // The end for read_committed may lie before a commit whose marker is still on its way.
    long end =
        Futures.await(
                admin
                    .listOffsets(Map.of(partition, OffsetSpec.latest()))
                    .partitionResult(partition))
            .offset();
    if (end > readTo) {
      known =
          Stream.concat(Stream.ofNullable(known), lookBack(partition, end).stream())
              .reduce(earlierAndLater)
              .orElse(null);
      readTo = end;
    }
    return Optional.ofNullable(known);
  }

  private Optional<T> lookBack(TopicPartition partition, long end) {
    try (TopicReader reader = TopicReader.of(cluster, partition)) {
      Optional<T> found = Optional.empty();
      for (long window = FIRST_WINDOW; found.isEmpty() && end > readTo; window *= GROWTH) {
        long start = Math.max(readTo, end - window);
        found = search(reader, partition, start, end);
        end = start;
      }
      return found;
    }
  }

  private Optional<T> search(TopicReader reader, TopicPartition partition, long start, long end) {
    byte[] key = feed.getBytes(UTF_8);
    List<T> found = new ArrayList<>();
    reader.seek(partition, start);
    reader.readTo(
        Map.of(partition, end),
        record -> {
          if (record.offset() < end && Arrays.equals(record.key(), key)) {
            fact.apply(Report.parse(record.value())).ifPresent(found::add);
          }
        });
    return found.stream().reduce(earlierAndLater);
  }
}
