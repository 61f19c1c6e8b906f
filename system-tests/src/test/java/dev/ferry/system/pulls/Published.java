package dev.ferry.system.pulls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.ferry.system.TestPipeline;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.IsolationLevel;

/** Looks at a feed's output topic. */
final class Published {
  private Published() {}

  /** The key of each row, as often as a consumer with this isolation level sees it. */
  static List<String> keys(TestPipeline pipeline, String feed, IsolationLevel isolation) {
    return pipeline.records(pipeline.topics().accepted(feed, ""), isolation).stream()
        .map(record -> new String(record.key(), UTF_8))
        .toList();
  }

  /** Waits until the committed rows have exactly these keys, each at least once. */
  static void awaitKeys(TestPipeline pipeline, String feed, List<String> keys) {
    await()
        .atMost(TestPipeline.PATIENCE)
        .until(
            () -> Set.copyOf(keys(pipeline, feed, IsolationLevel.READ_COMMITTED)),
            Set.copyOf(keys)::equals);
  }
}
