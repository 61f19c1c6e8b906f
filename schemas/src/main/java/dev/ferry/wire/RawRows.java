package dev.ferry.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.bytes.ByteReader;

/** A cursor over the rows of a {@link RawChunk}, and over the cells of the current row. */
public final class RawRows {
  // A cell is: optionally KIND_FOLLOWS and a kind; its column; a length; bytes. A 0 ends the row.
  static final int KIND_FOLLOWS = 1;
  static final int FIRST_COLUMN = 2;

  private static final CellKind[] KINDS = CellKind.values();

  private final ByteReader in;
  private final RowPlace place = new RowPlace();
  private boolean inRow;
  private int column;
  private CellKind kind = CellKind.TEXT;
  private int length;

  public RawRows(Rows rows) {
    in = rows.reader();
  }

  public boolean nextRow() {
    while (inRow) {
      nextCell();
    }
    if (!in.hasMore()) {
      return false;
    }
    place.read(in);
    inRow = true;
    return true;
  }

  public boolean nextCell() {
    int tag = (int) in.readUnsigned();
    if (tag == 0) {
      inRow = false;
      return false;
    }
    kind = CellKind.TEXT;
    if (tag == KIND_FOLLOWS) {
      kind = KINDS[in.readByte()];
      tag = (int) in.readUnsigned();
    }
    column = tag - FIRST_COLUMN;
    length = (int) in.readUnsigned();
    in.skip(length);
    return true;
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

  public int column() {
    return column;
  }

  public CellKind kind() {
    return kind;
  }

  /** The array that holds every cell's UTF-8. */
  public byte[] bytes() {
    return in.array();
  }

  public int offset() {
    return in.position() - length;
  }

  public int length() {
    return length;
  }

  public String text() {
    return new String(bytes(), offset(), length, UTF_8);
  }
}
