package dev.ferry.intake.readers;

import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Field;
import dev.ferry.report.Code;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawChunker;
import java.util.BitSet;

/** Deals with rows that do not have the header's shape: short, long, padded or blank. */
final class RowShapes {
  private final Header header;
  private final RowSource source;
  private final Reading reading;
  private final RawChunker out;
  private final boolean hideValues;
  private final BitSet unlabelledWithValues = new BitSet();
  private boolean extraCell;
  private boolean afterBlankRow;
  private boolean blankRowInData;
  private int leastWidth = Integer.MAX_VALUE;
  private int mostWidth;
  private long widestRow;
  private long widestLine;

  RowShapes(Header header, RowSource source, Reading reading) {
    this.header = header;
    this.source = source;
    this.reading = reading;
    out = reading.out();
    hideValues = HeaderCheck.hasSensitiveField(reading.table());
  }

  /** Takes a cell that belongs to no field. */
  void strayCell(int column, char[] text, int offset, int length) {
    if (column >= header.labelled()) {
      // Even an empty cell too many may have shifted a sensitive value into another field's fault.
      boolean mayHaveShifted = hideValues && source.delimited() && column >= header.width();
      if (!extraCell && (mayHaveShifted || !CellSink.isBlank(text, offset, length))) {
        // What spills past the last column may be any field's value.
        out.cell(0, CellKind.EXTRA, text, offset, hideValues ? 0 : length);
        extraCell = true;
      }
    } else if (header.label(column).isEmpty() && !CellSink.isBlank(text, offset, length)) {
      unlabelledWithValues.set(column);
    }
  }

  void blankRow() {
    afterBlankRow = true;
  }

  void endRow(int width) {
    blankRowInData |= afterBlankRow;
    if (source.delimited() && !extraCell) {
      if (width < header.labelled()) {
        markMissing(width);
      } else {
        measure(width);
      }
    }
    extraCell = false;
  }

  void finish() {
    // An empty cell too many is padding if every row has it. Otherwise it is the sign of a
    // separator inside a value, which has moved the values after it into the wrong columns.
    if (mostWidth > header.width() && mostWidth > leastWidth) {
      reading.moveTo(widestRow, widestLine);
      reading.fault(
          Code.EXTRA_CELL,
          null,
          "the row has %s cells, but the header has %s and other rows have %s; a value with a separator in it needs quotes"
              .formatted(mostWidth, header.width(), leastWidth));
    }
    reading.moveTo(header.row(), header.line());
    reading.unknownColumns(
        unlabelledWithValues.stream().mapToObj(i -> "(no label, column " + (i + 1) + ")").toList());
    if (blankRowInData && header.labelled() == 1 && source.delimited()) {
      reading.note("skipped blank lines; in a file of one column, write an empty value as \"\"");
    }
  }

  private void markMissing(int width) {
    for (int column = width; column < header.labelled(); column++) {
      Field field = header.fieldAt(column);
      String label = field != null ? ColumnMatcher.labelOf(field) : header.label(column);
      if (!label.isEmpty()) {
        out.cell(out.column(label), CellKind.MISSING, "");
      }
    }
  }

  private void measure(int width) {
    leastWidth = Math.min(leastWidth, width);
    if (width > mostWidth) {
      mostWidth = width;
      widestRow = source.row();
      widestLine = source.line();
    }
  }
}
