package dev.ferry.intake.readers.excel;

import dev.ferry.wire.Limits;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of one cell, in a buffer that is used again for the next. */
final class CellText {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private char[] chars = new char[64];
  private int length;

  char[] chars() {
    return chars;
  }

  int length() {
    return length;
  }

  void truncate(int length) {
    this.length = length;
  }

  void append(char[] text, int offset, int count) throws WorkbookException {
    reserve(count);
    System.arraycopy(text, offset, chars, length, count);
    length += count;
  }

  void set(String text) throws WorkbookException {
    length = 0;
    reserve(text.length());
    text.getChars(0, text.length(), chars, 0);
    length = text.length();
  }

  void set(CharBuffer text, int from, int to) throws WorkbookException {
    length = 0;
    reserve(to - from);
    text.get(from, chars, 0, to - from);
    length = to - from;
  }

  /** The text as an index, or -1. */
  int toIndex() {
    try {
      return Integer.parseInt(CharBuffer.wrap(chars), 0, length, 10);
    } catch (NumberFormatException _) {
      return -1;
    }
  }

  /** Undoes {@code _x000D_} and its like, as workbooks write what XML cannot hold. */
  void unescape() throws WorkbookException {
    for (int i = 1; i < length; i++) {
      if (chars[i] == 'x' && chars[i - 1] == '_') {
        set(ESCAPE.matcher(toString()).replaceAll(escape -> character(escape.group(1))));
        return;
      }
    }
  }

  @Override
  public String toString() {
    return new String(chars, 0, length);
  }

  private static String character(String hex) {
    return Matcher.quoteReplacement(Character.toString(Integer.parseInt(hex, 16)));
  }

  private void reserve(int count) throws WorkbookException {
    if (length + count > Limits.CELL_BYTES) {
      throw new WorkbookException(
          "a cell is larger than the limit of " + (Limits.CELL_BYTES >> 20) + " MiB");
    } else if (length + count > chars.length) {
      chars = Arrays.copyOf(chars, 2 * (length + count));
    }
  }
}
