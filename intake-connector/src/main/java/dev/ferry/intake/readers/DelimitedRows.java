package dev.ferry.intake.readers;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.Limits;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Objects;

/** Delimited text, split by FastCSV. Cells go to the sink straight from the parser's buffer. */
final class DelimitedRows extends CsvCallbackHandler<Boolean> implements RowSource {
  /** A worksheet's width: Excel can pad its exports with that many empty cells. */
  private static final int MAX_CELLS = 16_384;

  private final Iterator<Boolean> records;
  private final int linesBefore;
  private CellSink sink = new TextRow();
  private long row;
  private long line;
  private int cells;
  private int characters;
  private boolean quoted;

  DelimitedRows(Reader text, char separator, int linesBefore) {
    this.linesBefore = linesBefore;
    records =
        CsvReader.builder()
            .fieldSeparator(separator)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(true)
            .maxBufferSize(Limits.CELL_BYTES)
            .build(this, text)
            .iterator();
  }

  @Override
  public boolean next(CellSink sink) throws IOException {
    this.sink = sink;
    try {
      if (records.hasNext()) {
        return records.next();
      }
      row--; // The parser begins a record before it knows that the text has ended.
      return false;
    } catch (UncheckedIOException e) {
      throw ReadFault.of(Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw explain(e);
    }
  }

  @Override
  public long row() {
    return row;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public boolean delimited() {
    return true;
  }

  @Override
  public boolean quotedEmpty() {
    return cells == 1 && quoted && characters == 0;
  }

  @Override
  protected void beginRecord(long startingLine) {
    row++;
    line = linesBefore + startingLine;
    cells = 0;
    characters = 0;
  }

  @Override
  protected void addField(char[] text, int offset, int length, boolean quoted) {
    this.quoted = quoted;
    characters += length;
    if (characters > Limits.ROW_BYTES) {
      throw new UncheckedIOException(ReadFault.tooLarge("the row", Limits.ROW_BYTES));
    } else if (cells >= Limits.COLUMNS && (length > 0 || cells == MAX_CELLS)) {
      throw new UncheckedIOException(ReadFault.tooManyColumns());
    }
    sink.cell(cells++, CellKind.TEXT, text, offset, length);
  }

  @Override
  protected Boolean buildRecord() {
    return true;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return cells;
  }

  @Override
  protected void setComment(char[] text, int offset, int length) {}

  @Override
  protected void setEmpty() {}

  // FastCSV tells its faults apart only in their messages, which also quote the file.
  private ReadFault explain(CsvParseException e) {
    if (e.getCause() instanceof UncheckedIOException limit) {
      return ReadFault.of(Objects.requireNonNull(limit.getCause()));
    } else if (e.getCause() != null) {
      throw e;
    }
    String message = String.valueOf(e.getMessage());
    String cell = "the cell in column " + (cells + 1);
    if (message.startsWith("Unclosed")) {
      return ReadFault.malformed(
          cell + " opens a quote that is never closed; the file may be cut short");
    } else if (message.startsWith("Unexpected character")) {
      return ReadFault.malformed(
          cell + " has text after its closing quote; a quote inside quotes must be doubled");
    }
    return ReadFault.tooLarge(cell + ", which may lack a closing quote,", Limits.CELL_BYTES);
  }
}
