package dev.ferry.client;

import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import org.apache.kafka.common.KafkaException;

/**
 * Kafka no longer holds a part of a feed's history: retention has removed it, or a topic was
 * deleted. Trying again does not help.
 */
public final class HistoryLostException extends KafkaException {
  private static final long serialVersionUID = 1;

  HistoryLostException(String message) {
    super(message);
  }

  static HistoryLostException ofRows(Report run, OffsetRange range) {
    return new HistoryLostException(
        "the rows of run %s of feed %s are no longer at offsets %s to %s of %s-%s: retention has removed them, or the topic was deleted"
            .formatted(
                run.run(),
                run.feed(),
                range.from(),
                range.to() - 1,
                range.topic(),
                range.partition()));
  }
}
