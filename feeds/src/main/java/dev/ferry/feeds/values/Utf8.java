package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteReader;

/** Looks at valid UTF-8 without making a String of it. */
public final class Utf8 {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Utf8() {}

  /** Where the first byte is that is NUL or not ASCII, or else {@code to}. */
  static int skipAscii(byte[] text, int from, int to) {
    // Eight bytes at a time, also past the end: a loop over a short value is mispredicted.
    for (; from < to && from + Long.BYTES <= text.length; from += Long.BYTES) {
      long word = ByteReader.fixedLongAt(text, from);
      long stops = (word | (word - ONES)) & HIGH_BITS;
      if (stops != 0) {
        return Math.min(to, from + Long.numberOfTrailingZeros(stops) / Byte.SIZE);
      }
    }
    while (from < to && text[from] > 0) {
      from++;
    }
    return Math.min(from, to);
  }

  /** Where the text starts once leading spaces of any kind are gone. */
  public static int trimStart(byte[] text, int from, int to) {
    while (from < to && text[from] <= ' ' && isSpace(codePointAt(text, from))) {
      from += widthAt(text, from);
    }
    return from;
  }

  /** Where the text ends once trailing spaces of any kind are gone. */
  public static int trimEnd(byte[] text, int from, int to) {
    while (from < to && text[to - 1] <= ' ') {
      int last = to - 1;
      while (last > from && (text[last] & 0xC0) == 0x80) {
        last--;
      }
      if (!isSpace(codePointAt(text, last))) {
        break;
      }
      to = last;
    }
    return to;
  }

  static int widthAt(byte[] text, int at) {
    int lead = text[at];
    return lead >= 0 ? 1 : Math.max(1, Integer.numberOfLeadingZeros(~lead << 24));
  }

  static int codePointAt(byte[] text, int at) {
    if (text[at] >= 0) {
      return text[at];
    }
    int width = widthAt(text, at);
    int codePoint = text[at] & (0x7F >> width);
    for (int i = 1; i < width && at + i < text.length; i++) {
      codePoint = (codePoint << 6) | (text[at + i] & 0x3F);
    }
    return codePoint;
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** Includes no-break and zero-width spaces, and a stray byte order mark. */
  static boolean isSpace(int c) {
    return (c >= '\t' && c <= '\r')
        || Character.isSpaceChar(c)
        || c == 0x85
        || c == 0x200B
        || c == 0xFEFF;
  }
}
