package dev.ferry.intake.events;

import static java.util.stream.Collectors.toMap;

import dev.ferry.cluster.Futures;
import dev.ferry.wire.Message;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out, for each owned partition of the events topic, up to what time all has been read. */
final class Watermarks {
  private static final Logger LOG = LoggerFactory.getLogger(Watermarks.class);
  private static final int TIMEOUT_MILLIS = 2_000;

  private final Admin admin;
  private final Clock clock;
  private final Map<Integer, Long> lastAppendMillis = new HashMap<>();

  Watermarks(Admin admin, Clock clock) {
    this.admin = admin;
    this.clock = clock;
  }

  void read(Arrival arrival) {
    lastAppendMillis.put(arrival.partition(), arrival.appendMillis());
  }

  /**
   * The watermarks of a reader at these offsets: the clock where it has caught up, and else the
   * append time of the last record that it has read.
   *
   * @param sources how many partitions the topic has
   */
  List<Message.Watermark> at(Map<TopicPartition, Long> positions, int sources) {
    // The time comes first, so that nothing can be appended before it and after the ends. These
    // are the log's true ends: rows behind an open transaction are on time, though not yet read.
    Instant now = clock.instant();
    ListOffsetsResult ends =
        admin.listOffsets(
            positions.keySet().stream().collect(toMap(each -> each, each -> OffsetSpec.latest())),
            new ListOffsetsOptions(IsolationLevel.READ_UNCOMMITTED).timeoutMs(TIMEOUT_MILLIS));
    List<Message.Watermark> marks = new ArrayList<>();
    positions.forEach((partition, position) -> {
      int source = partition.partition();
      Long lastAppend = lastAppendMillis.get(source);
      if (position >= endOf(partition, ends)) {
        marks.add(new Message.Watermark(source, sources, now));
      } else if (lastAppend != null) {
        marks.add(new Message.Watermark(source, sources, Instant.ofEpochMilli(lastAppend)));
      }
    });
    return marks;
  }

  private static long endOf(TopicPartition partition, ListOffsetsResult ends) {
    try {
      return Futures.await(ends.partitionResult(partition)).offset();
    } catch (RetriableException e) {
      LOG.warn("The end of {} is unknown, so deadlines wait: {}", partition, e.getMessage());
      return Long.MAX_VALUE;
    }
  }
}
