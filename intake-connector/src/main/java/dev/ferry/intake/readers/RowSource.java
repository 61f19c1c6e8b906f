package dev.ferry.intake.readers;

import java.io.IOException;

/** The rows of delimited text or of a worksheet. */
interface RowSource {

  /** Passes the next row's cells to the sink, from left to right; false if there is none. */
  boolean next(CellSink sink) throws IOException;

  /** The row that is being read or was just read, as a spreadsheet numbers it. */
  long row();

  /** The line on which that row starts, or 0. */
  long line();

  /** Whether every row spells out all its cells, so that it can be too short or too long. */
  boolean delimited();

  /** Whether the row is one empty cell in quotes, which is how a lone empty value is written. */
  default boolean quotedEmpty() {
    return false;
  }
}
