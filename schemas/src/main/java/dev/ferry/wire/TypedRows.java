package dev.ferry.wire;

import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * A cursor over the rows of a {@link TypedChunk}. Each row stands alone, so that rows can be copied
 * between chunks as bytes. A field with a fault holds null or, if it is required, a zero value.
 */
public final class TypedRows {
  private static final int HAS_HASH = 1;

  private final ByteReader in;
  private final RowPlace place = new RowPlace();
  private int start;
  private long hash;
  private List<RowFault> faults = List.of();
  private int length;

  public TypedRows(Rows rows) {
    in = rows.reader();
  }

  /**
   * Appends one row.
   *
   * @param hash of the raw row, by which repeated events are told from conflicting ones; else 0
   * @param avro the values of the table's fields
   */
  public static void write(
      ByteWriter out,
      long position,
      long row,
      long line,
      long hash,
      List<RowFault> faults,
      ByteWriter avro) {
    RowPlace.write(out, position, row, line);
    out.writeUnsigned(((long) faults.size() << 1) | (hash == 0 ? 0 : HAS_HASH));
    if (hash != 0) {
      out.writeFixedLong(hash);
    }
    for (int i = 0; i < faults.size(); i++) {
      faults.get(i).write(out);
    }
    out.writeBytes(avro);
  }

  public boolean next() {
    if (!in.hasMore()) {
      return false;
    }
    start = in.position();
    place.read(in);
    int flags = (int) in.readUnsigned();
    hash = (flags & HAS_HASH) == 0 ? 0 : in.readFixedLong();
    faults = flags >> 1 == 0 ? List.of() : readFaults(flags >> 1);
    length = in.readInt();
    in.skip(length);
    return true;
  }

  /** Appends the current row, unchanged. */
  public void copyTo(ByteWriter out) {
    out.writeRaw(in.array(), start, in.position() - start);
  }

  /** Where the current row starts in {@link #bytes()}. */
  public int start() {
    return start;
  }

  /** Where the current row ends in {@link #bytes()}. */
  public int end() {
    return in.position();
  }

  public long position() {
    return place.position;
  }

  public long row() {
    return place.row;
  }

  /** The physical line, or 0. */
  public long line() {
    return place.line;
  }

  public long hash() {
    return hash;
  }

  public List<RowFault> faults() {
    return faults;
  }

  /** The array that holds the row's Avro, from {@link #offset()}. */
  public byte[] bytes() {
    return in.array();
  }

  public int offset() {
    return in.position() - length;
  }

  public int length() {
    return length;
  }

  private List<RowFault> readFaults(int count) {
    List<RowFault> read = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      read.add(RowFault.read(in));
    }
    return read;
  }
}
