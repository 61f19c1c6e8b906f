package dev.ferry.catalog;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_CLEANABLE_DIRTY_RATIO_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import dev.ferry.wire.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;

/** The settings that a topic is made with, and those among them that a promise rests on. */
enum TopicKind {
  /** Producers' events, whose append times judge deadlines. */
  EVENTS(
      Map.of(
          CLEANUP_POLICY_CONFIG,
          "delete",
          RETENTION_MS_CONFIG,
          "-1",
          RETENTION_BYTES_CONFIG,
          "-1",
          MESSAGE_TIMESTAMP_TYPE_CONFIG,
          "LogAppendTime"),
      Map.of()),
  /** Kept until a stage deletes what it has consumed, or for ever. */
  LOG(
      Map.of(
          CLEANUP_POLICY_CONFIG, "delete", RETENTION_MS_CONFIG, "-1", RETENTION_BYTES_CONFIG, "-1"),
      Map.of()),
  /** The latest value of each key. Short segments let compaction shrink it soon. */
  TABLE(
      Map.of(CLEANUP_POLICY_CONFIG, "compact"),
      Map.of(SEGMENT_MS_CONFIG, "600000", MIN_CLEANABLE_DIRTY_RATIO_CONFIG, "0.2")),
  REJECTIONS(
      Map.of(CLEANUP_POLICY_CONFIG, "delete"),
      Map.of(
          RETENTION_MS_CONFIG,
          Long.toString(Duration.ofDays(90).toMillis()),
          RETENTION_BYTES_CONFIG,
          "-1")),
  /** Published rows, kept until the operator sets a retention. */
  OUTPUT(
      Map.of(CLEANUP_POLICY_CONFIG, "delete"),
      Map.of(
          RETENTION_MS_CONFIG,
          "-1",
          RETENTION_BYTES_CONFIG,
          "-1",
          SEGMENT_BYTES_CONFIG,
          Integer.toString(1 << 30)));

  @SuppressWarnings("ImmutableEnumChecker") // Made with Map.of.
  private final Map<String, String> required;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Map<String, String> preferred;

  TopicKind(Map<String, String> required, Map<String, String> preferred) {
    this.required = required;
    this.preferred = preferred;
  }

  Map<String, String> settings(int replicas) {
    Map<String, String> settings = new HashMap<>();
    settings.put(MAX_MESSAGE_BYTES_CONFIG, Integer.toString(Limits.RECORD_BYTES));
    settings.put(MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
    settings.put(SEGMENT_BYTES_CONFIG, Integer.toString(128 << 20));
    settings.put(MIN_IN_SYNC_REPLICAS_CONFIG, Integer.toString(minInSync(replicas)));
    settings.put(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
    settings.putAll(preferred);
    settings.putAll(required);
    return settings;
  }

  /** What is wrong with an existing topic's settings; one that the broker hides is let pass. */
  List<String> faults(Config config, int replicas) {
    Map<String, String> exact = new TreeMap<>(required);
    exact.put(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
    Map<String, Integer> least = new TreeMap<>();
    least.put(MIN_IN_SYNC_REPLICAS_CONFIG, minInSync(replicas));
    if (this != EVENTS) {
      least.put(MAX_MESSAGE_BYTES_CONFIG, Limits.RECORD_BYTES);
    }
    List<String> faults = new ArrayList<>();
    exact.forEach((key, wanted) ->
        valueOf(config, key)
            .filter(value -> !value.equals(wanted))
            .ifPresent(value -> faults.add(key + "=" + value + ", but needs " + wanted)));
    least.forEach((key, wanted) ->
        valueOf(config, key)
            .filter(value -> Long.parseLong(value) < wanted)
            .ifPresent(value -> faults.add(key + "=" + value + ", but needs at least " + wanted)));
    return faults;
  }

  private static Optional<String> valueOf(Config config, String key) {
    return Optional.ofNullable(config.get(key)).map(ConfigEntry::value);
  }

  private static int minInSync(int replicas) {
    return replicas >= 3 ? 2 : 1;
  }
}
