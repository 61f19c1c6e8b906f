package dev.ferry.intake.pulls;

import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;

/**
 * One row, as a version of its key.
 *
 * @param cursor {@link #NO_CURSOR} where the row has none
 * @param content a hash of all its cells
 */
record Version(Key key, long cursor, long content, long position) {

  static final long NO_CURSOR = Long.MIN_VALUE;

  /** A 128-bit hash of the typed primary key. */
  record Key(long high, long low) {}

  static Version read(ByteReader in) {
    Key key = new Key(in.readFixedLong(), in.readFixedLong());
    return new Version(key, in.readLong(), in.readFixedLong(), in.readUnsigned());
  }

  void write(ByteWriter out) {
    out.writeFixedLong(key.high());
    out.writeFixedLong(key.low());
    out.writeLong(cursor);
    out.writeFixedLong(content);
    out.writeUnsigned(position);
  }
}
