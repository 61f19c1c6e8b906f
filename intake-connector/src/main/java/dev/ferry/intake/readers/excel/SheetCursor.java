package dev.ferry.intake.readers.excel;

import dev.ferry.wire.CellKind;
import java.io.Closeable;
import java.io.IOException;
import java.util.regex.Pattern;

/** A cursor over the rows of a worksheet, and over the cells of a row that hold something. */
public final class SheetCursor implements Closeable {
  private static final int MAX_COLUMNS = 16_384;
  private static final Pattern ERROR_NAME = Pattern.compile("#[A-Z0-9/_]{1,20}[!?]?");

  private final Xml xml;
  private final SharedStrings strings;
  private final Styles styles;
  private final NumberCells numbers;
  private final CellText text = new CellText();
  private boolean ended;
  private int row;
  private int column;
  private CellKind kind = CellKind.TEXT;

  SheetCursor(Xml xml, SharedStrings strings, Styles styles, NumberCells numbers) {
    this.xml = xml;
    this.strings = strings;
    this.styles = styles;
    this.numbers = numbers;
  }

  /** Moves to the next row that the sheet stores, once this row's cells have been read. */
  public boolean nextRow() throws IOException {
    while (!ended && xml.nextElement()) {
      if (xml.name().equals("row")) {
        int number = xml.number("r", row + 1);
        if (number <= row) {
          throw WorkbookException.damaged("its rows are out of order");
        }
        row = number;
        column = -1;
        return true;
      }
      if (row > 0) {
        xml.skip(); // What follows the rows may have elements of the same name.
      }
    }
    ended = true;
    return false;
  }

  public boolean nextCell() throws IOException {
    while (xml.nextChild()) {
      if (!xml.name().equals("c")) {
        xml.skip();
      } else if (readCell()) {
        return true;
      }
    }
    return false;
  }

  /** Counts from 1. */
  public int row() {
    return row;
  }

  /** Counts from 0. */
  public int column() {
    return column;
  }

  public CellKind kind() {
    return kind;
  }

  /** Holds the cell's text up to {@link #length}. */
  public char[] text() {
    return text.chars();
  }

  public int length() {
    return text.length();
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }

  private boolean readCell() throws IOException {
    moveTo(xml.attribute("r"));
    String type = xml.attribute("t");
    int style = xml.number("s", 0);
    boolean formula = false;
    boolean stored = false;
    text.truncate(0);
    while (xml.nextChild()) {
      switch (xml.name()) {
        case "v" -> {
          text.truncate(0);
          xml.appendText(text);
          stored = text.length() > 0 || type.equals("str");
        }
        case "is" -> {
          text.truncate(0);
          xml.appendRichText(text);
          type = "str";
          stored = true;
        }
        default -> {
          formula |= xml.name().equals("f");
          xml.skip();
        }
      }
    }
    if (stored) {
      kind = interpret(type, style);
    } else if (formula) {
      text.set("the cell's formula has no stored result; open the workbook and save it again");
      kind = CellKind.ERROR;
    }
    return text.length() > 0;
  }

  private CellKind interpret(String type, int style) throws WorkbookException {
    return switch (type) {
      case "", "n" -> numbers.rewrite(text, styles.get(style));
      case "s" -> {
        strings.copy(text.toIndex(), text);
        yield CellKind.TEXT;
      }
      case "b" -> {
        text.set(
            text.toIndex() == 1 || text.toString().equalsIgnoreCase("true") ? "true" : "false");
        yield CellKind.BOOLEAN;
      }
      case "e" -> {
        String name = ERROR_NAME.matcher(text.toString()).matches() ? " " + text : "";
        text.set("expected a value, received the Excel error" + name);
        yield CellKind.ERROR;
      }
      case "d" -> CellKind.TEMPORAL;
      default -> {
        text.unescape();
        yield CellKind.TEXT;
      }
    };
  }

  /** Takes the column from a reference such as AB12; a cell without one follows the last. */
  private void moveTo(String reference) throws WorkbookException {
    int number = 0;
    for (int i = 0; i < reference.length() && i < 4 && reference.charAt(i) >= 'A'; i++) {
      number = 26 * number + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
    }
    int next = number == 0 ? column + 1 : number - 1;
    if (next <= column || next >= MAX_COLUMNS) {
      throw WorkbookException.damaged("its cells are out of order");
    }
    column = next;
  }
}
