package dev.ferry.wire;

import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of a {@link StagedChunk}: each is a record key and a record value. */
public final class StagedRows {
  private final ByteReader in;
  private long row;
  private int keyOffset;
  private int keyLength;
  private int length;

  public StagedRows(Rows rows) {
    in = rows.reader();
  }

  /** Appends one row; {@code key} is null in a table with no primary key. */
  public static void write(
      ByteWriter out, long row, @Nullable ByteWriter key, byte[] avro, int offset, int length) {
    out.writeUnsigned(row);
    if (key == null) {
      out.writeLong(-1);
    } else {
      out.writeBytes(key);
    }
    out.writeBytes(avro, offset, length);
  }

  public boolean next() {
    if (!in.hasMore()) {
      return false;
    }
    row = in.readUnsigned();
    keyLength = in.readInt();
    keyOffset = in.position();
    in.skip(Math.max(keyLength, 0));
    length = in.readInt();
    in.skip(length);
    return true;
  }

  public long row() {
    return row;
  }

  public byte @Nullable [] key() {
    return keyLength < 0 ? null : Arrays.copyOfRange(bytes(), keyOffset, keyOffset + keyLength);
  }

  /** The array that holds the row's Avro, in the table's output schema, from {@link #offset()}. */
  public byte[] bytes() {
    return in.array();
  }

  public int offset() {
    return in.position() - length;
  }

  public int length() {
    return length;
  }
}
