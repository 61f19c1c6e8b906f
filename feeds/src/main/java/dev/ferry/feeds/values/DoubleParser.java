package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Spelling;
import dev.ferry.wire.CellKind;
import org.jspecify.annotations.Nullable;

/** Reads a finite number as the nearest 64-bit float. */
final class DoubleParser implements ValueParser {
  private static final Mismatch NO_NUMBER = new Mismatch("a number");
  private static final Mismatch OUT_OF_RANGE =
      NO_NUMBER.because("it is beyond the range of a 64-bit float");

  private final Numeral numeral;

  DoubleParser(Spelling spelling) {
    numeral = new Numeral(spelling, NO_NUMBER);
  }

  @Override
  public @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out) {
    Mismatch mismatch = numeral.scan(kind, text, from, to);
    if (mismatch != null) {
      return mismatch;
    }
    double value = numeral.toDouble();
    if (Double.isInfinite(value) || (value == 0 && !numeral.isZero())) {
      return OUT_OF_RANGE;
    }
    write(value, out);
    return null;
  }

  static void write(double value, ByteWriter out) {
    // Keys are compared as bytes, so zero must not have two encodings.
    out.writeDouble(value == 0 ? 0 : value);
  }
}
