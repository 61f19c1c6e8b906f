package dev.ferry.intake.readers;

import dev.ferry.report.Code;

/** Notices a last row such as {@code Total,,1220}, which as data would double every sum. */
final class SumRow {
  private static final String[] WORDS = {
    "total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal"
  };

  private boolean suspected;
  private int figures;
  private long row;
  private long line;

  /** Takes the first cell of a row that is not blank. */
  void begin(char[] text, int offset, int length, RowSource at) {
    suspected = false;
    int letters = length > 0 && text[offset + length - 1] == ':' ? length - 1 : length;
    for (String word : WORDS) {
      if (word.length() == letters && startsWith(text, offset, word)) {
        suspected = true;
        figures = 0;
        row = at.row();
        line = at.line();
      }
    }
  }

  /** Takes each further cell. */
  void add(char[] text, int offset, int length) {
    if (suspected && !CellSink.isBlank(text, offset, length)) {
      suspected = new String(text, offset, length).chars().noneMatch(Character::isLetter);
      figures++;
    }
  }

  /** Rejects a last row that has gaps besides. A full one may well be a firm called Total. */
  void report(Header header, Reading reading) {
    if (!suspected || figures == 0 || reading.rows() < 2) {
      return;
    }
    if (figures + 1 < header.labelled()) {
      reading.moveTo(row, line);
      reading.fault(
          Code.MALFORMED,
          null,
          "the last row looks like a sum of the others; describe it in manifest.trailer, or say"
              + " where the data ends with read.lastRow");
    } else {
      reading.note("row " + row + " may be a sum of the others, but was read as data");
    }
  }

  private static boolean startsWith(char[] text, int offset, String word) {
    for (int i = 0; i < word.length(); i++) {
      if (Character.toLowerCase(text[offset + i]) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
