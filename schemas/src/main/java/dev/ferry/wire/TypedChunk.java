package dev.ferry.wire;

import java.util.List;

/**
 * Rows as Avro, each with the faults found so far; see {@link TypedRows}.
 *
 * @param ignoredColumns labels in these rows that match no field
 */
public record TypedChunk(
    Envelope envelope, String table, String part, List<String> ignoredColumns, Rows rows)
    implements Message.Chunk {}
