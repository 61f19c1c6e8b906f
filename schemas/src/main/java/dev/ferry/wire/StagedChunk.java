package dev.ferry.wire;

/**
 * Rows ready to publish if the verdict allows; see {@link StagedRows}. A part's staged chunks come
 * in order, each once.
 */
public record StagedChunk(Envelope envelope, long window, String table, String part, Rows rows)
    implements Message.Chunk {}
