package dev.ferry.normalizer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.wire.CellKind;
import java.util.Arrays;

/** The cell of each field in the current row; the bytes stay where they are. */
final class Cells {
  /** One field's cell. */
  static final class Cell {
    int count;
    CellKind kind = CellKind.TEXT;
    byte[] bytes = {};
    int from;
    int to;

    String text() {
      return new String(bytes, from, to - from, UTF_8);
    }
  }

  private final Cell[] cells;

  Cells(int fields) {
    cells = new Cell[fields];
    Arrays.setAll(cells, _ -> new Cell());
  }

  Cell of(int field) {
    return cells[field];
  }

  void clear() {
    for (Cell cell : cells) {
      cell.count = 0;
    }
  }

  // Storing a reference costs a write barrier, and these hardly ever change within a chunk.
  @SuppressWarnings("ReferenceEquality")
  void put(int field, CellKind kind, byte[] bytes, int offset, int length) {
    Cell cell = cells[field];
    cell.count++;
    if (cell.kind != kind || cell.bytes != bytes) {
      cell.kind = kind;
      cell.bytes = bytes;
    }
    cell.from = offset;
    cell.to = offset + length;
  }

  void put(int field, CellKind kind, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    put(field, kind, utf8, 0, utf8.length);
  }
}
