package dev.ferry.wire;

import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;

/** A slice of an array that holds {@code count} packed rows. */
public record Rows(byte[] bytes, int offset, int length, int count) {

  /** A copy of what has been written. */
  public static Rows copyOf(ByteWriter rows, int count) {
    return new Rows(rows.toArray(), 0, rows.size(), count);
  }

  public ByteReader reader() {
    return new ByteReader(bytes, offset, length);
  }
}
