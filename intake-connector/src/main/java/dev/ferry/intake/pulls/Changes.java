package dev.ferry.intake.pulls;

import static java.util.Objects.requireNonNull;

import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.Table;
import dev.ferry.wire.MessageCodec;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawChunker;
import dev.ferry.wire.RawRows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Holds an incremental pull's rows on disk until the newest version of each key is known. */
final class Changes implements Consumer<RawChunk>, AutoCloseable {
  private final Spool spool;
  private final VersionIndex index;
  private final VersionReader versions;
  private final List<Spool.Block> chunks = new ArrayList<>();
  private long rows;
  private long newest = Version.NO_CURSOR;
  private long repeats;
  private long oldestReplaced = Long.MAX_VALUE;

  Changes(Table table, PullCursor cursor, Path directory) {
    versions = new VersionReader(table, cursor);
    spool = new Spool(directory);
    index = new VersionIndex(spool);
  }

  @Override
  public void accept(RawChunk chunk) {
    versions.read(
        chunk,
        version -> {
          newest = Math.max(newest, version.cursor());
          index.add(version);
        });
    rows += chunk.rows().count();
    byte[] message = MessageCodec.encode(chunk);
    chunks.add(spool.append(message, message.length));
  }

  /** Sends the rows that no newer version replaces, in the order in which they were read. */
  Increment sendNewest(Consumer<RawChunk> out) {
    BitSet replaced = new BitSet();
    index.forEachReplaced((older, newer) -> {
      replaced.set(Math.toIntExact(older.position()));
      repeats += older.content() == newer.content() ? 1 : 0;
      oldestReplaced = Math.min(oldestReplaced, older.cursor());
    });
    Iterator<RawChunk> spooled =
        chunks.stream().map(block -> (RawChunk) MessageCodec.decode(spool.read(block))).iterator();
    if (replaced.isEmpty()) {
      spooled.forEachRemaining(out);
    } else {
      copyWithout(replaced, spooled, out);
    }
    return new Increment(rows, rows - replaced.cardinality(), repeats, newest, oldestReplaced);
  }

  /** Positions close up, as the validator needs; diagnostics still name the source's own row. */
  private static void copyWithout(
      BitSet replaced, Iterator<RawChunk> chunks, Consumer<RawChunk> out) {
    RawChunker copy = null;
    long position = 0;
    while (chunks.hasNext()) {
      RawChunk chunk = chunks.next();
      if (copy == null) {
        copy = new RawChunker(chunk.envelope(), chunk.table(), chunk.part(), out);
      }
      chunk.columns().forEach(copy::column);
      for (RawRows row = new RawRows(chunk.rows()); row.nextRow(); ) {
        if (!replaced.get(Math.toIntExact(row.position()))) {
          copy.beginRow(++position, row.row(), 0);
          while (row.nextCell()) {
            copy.cell(row.column(), row.kind(), row.bytes(), row.offset(), row.length());
          }
          copy.endRow();
        }
      }
    }
    requireNonNull(copy).flush();
  }

  @Override
  public void close() {
    spool.close();
  }
}
