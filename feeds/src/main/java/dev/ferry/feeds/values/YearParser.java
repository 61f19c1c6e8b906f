package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Spelling;
import dev.ferry.wire.CellKind;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a year of four digits; one of two would need a guess at its century. */
final class YearParser implements ValueParser {
  private static final int DIGITS = 4;
  private static final Mismatch NO_YEAR = new Mismatch("a year of four digits");

  private final Numeral numeral = new Numeral(Spelling.PLAIN, NO_YEAR);

  @Override
  public @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out) {
    if (numeral.scan(kind, text, from, to) != null
        || !numeral.endsWithin(0)
        || !numeral.fitsLong(0)
        || numeral.unscaled(0) <= 0) {
      return NO_YEAR;
    }
    if (numeral.wholeDigits() != DIGITS && !isPadded(text, from, to)) {
      return NO_YEAR;
    }
    out.writeLong(numeral.unscaled(0));
    return null;
  }

  private static boolean isPadded(byte[] text, int from, int to) {
    return to - from == DIGITS && IntStream.range(from, to).allMatch(at -> Utf8.isDigit(text[at]));
  }
}
