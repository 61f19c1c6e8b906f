package dev.ferry.normalizer;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Table;
import dev.ferry.report.FindingsCollector;
import dev.ferry.report.Origin;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Limits;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawRows;
import dev.ferry.wire.Rows;
import dev.ferry.wire.TypedChunk;
import dev.ferry.wire.TypedRows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Types raw chunks. What it gives for a chunk depends on no other, so several threads can share a
 * run's chunks, each with a normalizer of its own.
 */
public final class ChunkNormalizer {
  private static final int MAX_CACHED_TABLES = 256;

  private record TableVersion(String version, String table) {}

  private final int describedPerKind;
  private final Map<TableVersion, RowNormalizer> tables = new HashMap<>();
  private final ByteWriter typed = new ByteWriter(1024);

  private ChunkNormalizer(int describedPerKind) {
    this.describedPerKind = describedPerKind;
  }

  /** Describes the faults that a report could show, and leaves the others bare, to be counted. */
  public static ChunkNormalizer forReports() {
    return new ChunkNormalizer(FindingsCollector.MAX_PER_KIND);
  }

  public static ChunkNormalizer describingEveryFault() {
    return new ChunkNormalizer(Integer.MAX_VALUE);
  }

  /** Gives the chunk's rows in order, in one typed chunk or more. */
  public void normalize(Feed feed, RawChunk chunk, Consumer<? super TypedChunk> out) {
    Optional<Table> named =
        chunk.table().isEmpty() ? feed.tableFor(chunk.part()) : feed.findTable(chunk.table());
    Table table = named.orElse(feed.tables().getFirst());
    String refusal = named.isPresent() ? null : noSuchTable(feed);
    Envelope envelope = chunk.envelope().pinnedTo(feed.version());
    RowHasher hasher = envelope.origin() == Origin.EVENTS ? new RowHasher(chunk) : null;

    RowNormalizer rows = normalizerOf(feed, table);
    rows.beginChunk(chunk);
    RawRows raw = new RawRows(chunk.rows());
    typed.clear();
    int count = 0;
    for (int left = chunk.rows().count(); raw.nextRow(); left--) {
      rows.normalize(raw, refusal);
      long hash = hasher == null ? 0 : hasher.next();
      TypedRows.write(
          typed, raw.position(), raw.row(), raw.line(), hash, rows.faults(), rows.avro());
      count++;
      // Above the usual size, so that a chunk that grows a little is not followed by a sliver.
      if (left == 1 || typed.size() >= Limits.BATCH_BYTES) {
        Rows packed = Rows.copyOf(typed, count);
        out.accept(new TypedChunk(envelope, table.name(), chunk.part(), rows.ignored(), packed));
        typed.clear();
        count = 0;
      }
    }
  }

  private RowNormalizer normalizerOf(Feed feed, Table table) {
    if (tables.size() > MAX_CACHED_TABLES) {
      tables.clear();
    }
    return tables.computeIfAbsent(
        new TableVersion(feed.version(), table.name()),
        _ -> new RowNormalizer(table, describedPerKind));
  }

  private static String noSuchTable(Feed feed) {
    List<String> names = feed.tables().stream().map(Table::name).toList();
    return names.equals(List.of(""))
        ? "the row names a table, but the feed has no tables"
        : "the row is in none of the feed's tables; set table to one of "
            + String.join(", ", names);
  }
}
