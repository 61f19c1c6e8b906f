package dev.ferry.report;

import org.jspecify.annotations.Nullable;

/**
 * Where an accepted run's rows lie in one partition of an output topic.
 *
 * @param table only in a feed of several tables
 * @param from the offset of the first row
 * @param to the offset after the last row
 */
public record OffsetRange(
    @Nullable String table, String topic, int partition, long from, long to, long rows) {}
