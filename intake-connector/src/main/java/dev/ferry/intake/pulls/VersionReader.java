package dev.ferry.intake.pulls;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.PullCursor;
import dev.ferry.feeds.Table;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Reads the key and the cursor of raw rows. A row in which either is wrong is no version of
 * anything: it stays in the run, so that the report can say what is wrong with it.
 */
final class VersionReader {
  private final ColumnMatcher matcher;
  private final List<TypedCell> key;
  private final TypedCell cursor;
  private final List<TypedCell> all = new ArrayList<>();
  private final List<List<TypedCell>> cellsOfColumn = new ArrayList<>();
  private final HashStream64 content = Hashing.xxh3_64().hashStream();
  private final ByteWriter keyBytes = new ByteWriter(64);

  VersionReader(Table table, PullCursor cursor) {
    matcher = new ColumnMatcher(table);
    key = table.primaryKey().stream().map(name -> new TypedCell(table, name)).toList();
    this.cursor = new TypedCell(table, cursor.field().name());
    all.addAll(key);
    all.add(this.cursor);
  }

  /** Chunks must be of one part, in order. */
  void read(RawChunk chunk, Consumer<Version> out) {
    for (String label : chunk.columns().subList(cellsOfColumn.size(), chunk.columns().size())) {
      cellsOfColumn.add(all.stream().filter(cell -> cell.isIn(label, matcher)).toList());
    }
    for (RawRows row = new RawRows(chunk.rows()); row.nextRow(); ) {
      all.forEach(TypedCell::clear);
      content.reset();
      while (row.nextCell() && row.kind() != CellKind.MALFORMED) {
        content.putInt(row.column()).putBytes(row.bytes(), row.offset(), row.length());
        for (TypedCell cell : cellsOfColumn.get(row.column())) {
          cell.read(row);
        }
      }
      if (!cursor.isWrong() && collectKey()) {
        HashValue128 hash =
            Hashing.xxh3_128().hashBytesTo128Bits(keyBytes.array(), 0, keyBytes.size());
        out.accept(
            new Version(
                new Version.Key(hash.getMostSignificantBits(), hash.getLeastSignificantBits()),
                cursor.hasValue()
                    ? new ByteReader(cursor.avro().array()).readLong()
                    : Version.NO_CURSOR,
                content.getAsLong(),
                row.position()));
      }
    }
  }

  private boolean collectKey() {
    keyBytes.clear();
    for (TypedCell cell : key) {
      if (!cell.hasValue()) {
        return false;
      }
      keyBytes.writeBytes(cell.avro());
    }
    return true;
  }
}
