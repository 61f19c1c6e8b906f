package dev.ferry.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.utils.Utils;

/** The names of one pipeline's topics, groups and transactional IDs. */
public record Topics(String prefix) {
  public static final String DEFAULT_PREFIX = "ferry";

  /** The writer's name; the validator needs it too, to see how far its group has come. */
  public static final String WRITER = "writer";

  /** The header of a published row: {@code <run>:<index in the report's parts>:<row>}. */
  public static final String ORIGIN_HEADER = "ferry.origin";

  /** From producers. */
  public String events() {
    return name("events");
  }

  public String intake() {
    return name("intake");
  }

  public String normalized() {
    return name("normalized");
  }

  public String validated() {
    return name("validated");
  }

  /** The ledger: every attempt's report, on its feed's partition. */
  public String runs() {
    return name("runs");
  }

  /** The full report of each rejection and alert, on its feed's partition. */
  public String rejected() {
    return name("rejected");
  }

  /** Compacted: a report for each run that has been open for a while, by attempt. */
  public String open() {
    return name("open");
  }

  /** Compacted: every feed version, and each feed's current one. */
  public String feeds() {
    return name("feeds");
  }

  /** Compacted: how far each database has come, by feed and target. */
  public String targets() {
    return name("targets");
  }

  /** The embedded registry's log. */
  public String schemas() {
    return name("schemas");
  }

  /** A table's published rows; {@code table} is empty in a feed of one table. */
  public String accepted(String feed, String table) {
    return name("accepted." + feed + (table.isEmpty() ? "" : "." + table));
  }

  /** Any topic, group or transactional ID of this pipeline. */
  public String name(String suffix) {
    return prefix + "." + suffix;
  }

  /** A feed's partition, as Kafka's Java producer would choose it for the feed's name as key. */
  public static int partitionOf(String feed, int partitions) {
    return partitionOf(feed.getBytes(UTF_8), partitions);
  }

  /** The partition that Kafka's Java producer would choose for this key. */
  public static int partitionOf(byte[] key, int partitions) {
    return Utils.toPositive(Utils.murmur2(key)) % partitions;
  }
}
