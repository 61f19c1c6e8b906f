package dev.ferry.intake.readers;

import dev.ferry.wire.CellKind;

/** Takes the cells of one row. Columns count from 0, and a worksheet leaves out empty ones. */
interface CellSink {

  /** The text is valid only during the call. */
  void cell(int column, CellKind kind, char[] text, int offset, int length);

  static boolean isBlank(char[] text, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      if (!Character.isWhitespace(text[i]) && !Character.isSpaceChar(text[i])) {
        return false;
      }
    }
    return true;
  }
}
