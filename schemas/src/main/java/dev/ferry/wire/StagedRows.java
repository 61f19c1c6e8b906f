package dev.ferry.wire;

import dev.ferry.bytes.ByteReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of a {@link StagedChunk}: each is a record key and a record value. */
public final class StagedRows {
  // A row is: its number; its key; then its value, or ~length and where in the source that lies.
  private final ByteReader in;
  private final Rows source;
  private long row;
  private int keyOffset;
  private int keyLength;
  private boolean inSource;
  private int offset;
  private int length;

  /** For a chunk that has no source. */
  public StagedRows(Rows rows) {
    this(rows, new Rows(new byte[0], 0, 0, 0));
  }

  public StagedRows(Rows rows, Rows source) {
    in = rows.reader();
    this.source = source;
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
    inSource = length < 0;
    if (inSource) {
      length = ~length;
      offset = source.offset() + (int) in.readUnsigned();
    } else {
      offset = in.position();
      in.skip(length);
    }
    return true;
  }

  public long row() {
    return row;
  }

  public byte @Nullable [] key() {
    return keyLength < 0 ? null : Arrays.copyOfRange(in.array(), keyOffset, keyOffset + keyLength);
  }

  /** The array that holds the row's Avro, in the table's output schema, from {@link #offset()}. */
  public byte[] bytes() {
    return inSource ? source.bytes() : in.array();
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }
}
