package dev.ferry.intake.readers;

import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Field;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawChunker;
import java.util.Arrays;

/** Passes the rows below a header to the chunker. Every cell of every file comes through here. */
final class DataRows implements CellSink {
  private static final int IGNORED = -1;

  private final RowSource source;
  private final Reading reading;
  private final RawChunker out;
  private final RowShapes shapes;
  private final SumRow sumRow;
  private final int[] targets;
  private final char[][] labels;
  private int width;
  private boolean blank = true;
  private boolean repeatsHeader;

  DataRows(Header header, RowSource source, SumRow sumRow, Reading reading) {
    this.sumRow = sumRow;
    this.source = source;
    this.reading = reading;
    out = reading.out();
    shapes = new RowShapes(header, source, reading);
    targets = new int[header.labelled()];
    labels = new char[targets.length][];
    for (int column = 0; column < targets.length; column++) {
      Field field = header.fieldAt(column);
      targets[column] = field == null ? IGNORED : out.column(ColumnMatcher.labelOf(field));
      labels[column] = header.label(column).toCharArray();
    }
  }

  @Override
  public void cell(int column, CellKind kind, char[] text, int offset, int length) {
    if (width == 0) {
      beginRow(column);
    }
    width = column + 1;
    if (!blank) {
      sumRow.add(text, offset, length);
    } else if (!CellSink.isBlank(text, offset, length)) {
      blank = false;
      sumRow.begin(text, offset, length, source);
    }
    if (column < targets.length) {
      if (repeatsHeader) {
        char[] label = labels[column];
        repeatsHeader = Arrays.equals(label, 0, label.length, text, offset, offset + length);
      }
      if (targets[column] != IGNORED) {
        out.cell(targets[column], kind, text, offset, length);
        return;
      }
    }
    shapes.strayCell(column, text, offset, length);
  }

  void endRow() {
    if (blank && !(targets.length == 1 && source.quotedEmpty())) {
      out.discardRow();
      shapes.blankRow();
    } else {
      if (repeatsHeader && width >= targets.length) {
        out.refuseRow("the row repeats the column names; were two files joined?");
      }
      shapes.endRow(width);
      reading.endRow();
    }
    width = 0;
    blank = true;
  }

  void finish() {
    shapes.finish();
  }

  private void beginRow(int firstColumn) {
    reading.moveTo(source.row(), source.line());
    reading.beginRow();
    // A single cell may well equal its label.
    repeatsHeader = firstColumn == 0 && targets.length > 1;
  }
}
