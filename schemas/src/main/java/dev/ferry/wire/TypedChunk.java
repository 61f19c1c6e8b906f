package dev.ferry.wire;

import java.util.List;

/**
 * Rows as Avro, each with the faults found so far; see {@link TypedRows}.
 *
 * @param ignoredColumns labels in these rows that match no field
 * @param keptAt the offset at which the writer can read this chunk too; its reader sets that
 */
public record TypedChunk(
    Envelope envelope,
    String table,
    String part,
    List<String> ignoredColumns,
    Rows rows,
    long keptAt)
    implements Message.Chunk {
  private static final long NOWHERE = -1;

  public TypedChunk(
      Envelope envelope, String table, String part, List<String> ignoredColumns, Rows rows) {
    this(envelope, table, part, ignoredColumns, rows, NOWHERE);
  }

  public TypedChunk at(long offset) {
    return new TypedChunk(envelope, table, part, ignoredColumns, rows, offset);
  }

  boolean isKept() {
    return keptAt != NOWHERE;
  }
}
