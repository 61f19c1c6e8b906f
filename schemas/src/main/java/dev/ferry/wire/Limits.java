package dev.ferry.wire;

/** The sizes past which Ferry refuses input, so that no record outgrows Kafka or the heap. */
public final class Limits {
  public static final int CELL_BYTES = 1 << 20;
  public static final int ROW_BYTES = 2 << 20;
  public static final int COLUMNS = 2_000;
  public static final int NESTING = 100;
  public static final int PARTS = 5_000;

  /** Characters in a column label, a field name or a part name. */
  public static final int NAME_LENGTH = 300;

  /** Characters in a run ID or an attempt ID. */
  public static final int ID_LENGTH = 200;

  /** Characters in the reason for a correction or a retraction. */
  public static final int REASON_LENGTH = 1_000;

  /** A chunk is sent at this size. */
  public static final int CHUNK_BYTES = 896 << 10;

  /** A producer's batch: it reuses only buffers of this size, so a chunk should fit in one. */
  public static final int BATCH_BYTES = 1 << 20;

  /** From this size on, rows are taken to be part of a large run, for which nobody waits yet. */
  public static final int BULK_BYTES = 64 << 10;

  /** A typed chunk of this size is worth the writer's fetch; a smaller one is staged as a copy. */
  public static final int KEPT_BYTES = 256 << 10;

  /** What Ferry's topics and producers allow for one record. */
  public static final int RECORD_BYTES = 8 << 20;

  /** A manifest or report leaves room in its record for what later stages add. */
  public static final int REPORT_BYTES = 6 << 20;

  private Limits() {}
}
