package dev.ferry.intake.readers;

import dev.ferry.intake.readers.excel.SheetCursor;
import dev.ferry.wire.Limits;
import java.io.Closeable;
import java.io.IOException;

/** The rows of a worksheet. */
final class SheetRows implements RowSource, Closeable {
  /** Is told how much text each row had. */
  interface Meter {
    void add(int characters) throws ReadFault;
  }

  private final SheetCursor sheet;
  private final Meter meter;

  SheetRows(SheetCursor sheet, Meter meter) {
    this.sheet = sheet;
    this.meter = meter;
  }

  @Override
  public boolean next(CellSink sink) throws IOException {
    if (!sheet.nextRow()) {
      return false;
    }
    int characters = 0;
    while (sheet.nextCell()) {
      characters += sheet.length();
      if (characters > Limits.ROW_BYTES) {
        throw ReadFault.tooLarge("the row", Limits.ROW_BYTES);
      } else if (sheet.column() >= Limits.COLUMNS) {
        throw ReadFault.tooManyColumns();
      }
      sink.cell(sheet.column(), sheet.kind(), sheet.text(), 0, sheet.length());
    }
    meter.add(characters);
    return true;
  }

  @Override
  public long row() {
    return sheet.row();
  }

  @Override
  public long line() {
    return 0;
  }

  @Override
  public boolean delimited() {
    return false;
  }

  @Override
  public void close() throws IOException {
    sheet.close();
  }
}
