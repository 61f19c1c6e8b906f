package dev.ferry.wire;

import java.util.List;

/**
 * Rows as they were read, for the normalizer. {@link RawChunker} writes them and {@link RawRows}
 * reads them.
 *
 * @param columns the labels that cells refer to by index: field names where intake has matched a
 *     header, else the keys of the records
 */
public record RawChunk(
    Envelope envelope, String table, String part, List<String> columns, Rows rows)
    implements Message.Chunk {}
