package dev.ferry.intake.readers;

import dev.ferry.report.Diagnostic;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row that is looked at rather than passed on: a title, a header or a trailer. */
final class TextRow implements CellSink {
  private final List<String> cells = new ArrayList<>();
  private final List<CellKind> kinds = new ArrayList<>();
  private int width;

  /** The next row, or null at the end. */
  static @Nullable TextRow read(RowSource rows) throws IOException {
    TextRow row = new TextRow();
    return rows.next(row) ? row : null;
  }

  /** The first rows that are not blank, up to any fault, which a full reading will report. */
  static List<TextRow> sample(RowSource rows) {
    List<TextRow> sample = new ArrayList<>();
    try {
      for (TextRow row; rows.row() < HeaderSearch.MAX_ROWS && (row = read(rows)) != null; ) {
        if (row.filled() > 0) {
          sample.add(row);
        }
      }
    } catch (IOException _) {
      return sample;
    }
    return sample;
  }

  @Override
  public void cell(int column, CellKind kind, char[] text, int offset, int length) {
    width = column + 1;
    if (!CellSink.isBlank(text, offset, length)) {
      cells.addAll(Collections.nCopies(column - cells.size(), ""));
      String cell = new String(text, offset, length).strip();
      cells.add(Diagnostic.cut(cell, Limits.NAME_LENGTH + 1));
      kinds.addAll(Collections.nCopies(cells.size() - kinds.size(), kind));
    }
  }

  /** The trimmed cells, up to the last that is not blank. */
  List<String> cells() {
    return cells;
  }

  String text(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  CellKind kind(int column) {
    return column < kinds.size() ? kinds.get(column) : CellKind.TEXT;
  }

  /** The number of cells, blank ones included. */
  int width() {
    return width;
  }

  int filled() {
    return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
  }
}
