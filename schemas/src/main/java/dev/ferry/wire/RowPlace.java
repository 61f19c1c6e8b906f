package dev.ferry.wire;

import dev.ferry.bytes.ByteReader;
import dev.ferry.bytes.ByteWriter;

/**
 * What a packed row starts with: its position, and its row and line as offsets from that, which
 * mostly take a byte each.
 */
final class RowPlace {
  long position;
  long row;

  /** The physical line, or 0. */
  long line;

  static void write(ByteWriter out, long position, long row, long line) {
    out.writeUnsigned(position);
    out.writeLong(row - position);
    out.writeLong(line == 0 ? 0 : line - position + 1);
  }

  void read(ByteReader in) {
    position = in.readUnsigned();
    row = position + in.readLong();
    long lineOffset = in.readLong();
    line = lineOffset == 0 ? 0 : position + lineOffset - 1;
  }
}
