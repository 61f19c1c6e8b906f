package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Spelling;
import dev.ferry.wire.CellKind;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads any spelling of a whole number that fits 64 bits, such as 12, 12.0 or 1.5e3. */
final class IntegerParser implements ValueParser {
  private static final Mismatch NO_INTEGER = new Mismatch("an integer");
  private static final Mismatch FRACTION = NO_INTEGER.because("it has a fraction");
  private static final Mismatch TOO_LARGE = NO_INTEGER.because("it does not fit 64 bits");
  private static final Mismatch AMBIGUOUS =
      NO_INTEGER.because(
          "set groupChar to \".\" if the point separates thousands, or decimalChar to \".\" if it"
              + " starts a fraction");

  private final Numeral numeral;
  private final boolean pointIsUndeclared;

  IntegerParser(Spelling spelling) {
    numeral = new Numeral(spelling, NO_INTEGER);
    pointIsUndeclared = spelling.decimalChar() == null && spelling.groupChar() == null;
  }

  @Override
  public @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out) {
    Mismatch mismatch = numeral.scan(kind, text, from, to);
    if (mismatch != null) {
      return mismatch;
    }
    if (numeral.looksGrouped(to) && pointIsUndeclared && kind == CellKind.TEXT) {
      return AMBIGUOUS;
    }
    if (!numeral.endsWithin(0)) {
      return FRACTION;
    }
    if (numeral.fitsLong(0)) {
      out.writeLong(numeral.unscaled(0));
      return null;
    }
    if (numeral.wholeDigits() > Numeral.LONG_DIGITS + 1) {
      return TOO_LARGE;
    }
    BigInteger value = numeral.bigUnscaled(0);
    if (value.bitLength() >= Long.SIZE) {
      return TOO_LARGE;
    }
    out.writeLong(value.longValueExact());
    return null;
  }
}
