package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.wire.CellKind;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads a number exactly at the field's scale, or not at all. */
final class DecimalParser implements ValueParser {
  private final Numeral numeral;
  private final int scale;
  private final int wholeDigits;
  private final Mismatch tooFine;
  private final Mismatch tooLarge;

  DecimalParser(Field field) {
    numeral = new Numeral(field.spelling(), new Mismatch("a decimal number"));
    scale = field.scale();
    wholeDigits = field.precision() - scale;
    tooFine =
        new Mismatch(
            "at most " + digits(scale) + " after the point",
            "the field's scale is " + scale + ", and decimals are never rounded");
    tooLarge =
        new Mismatch(
            "at most " + digits(wholeDigits) + " before the point",
            "the field's precision is " + field.precision() + " and its scale " + scale);
  }

  @Override
  public @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out) {
    Mismatch mismatch = numeral.scan(kind, text, from, to);
    if (mismatch != null) {
      return mismatch;
    }
    if (!numeral.endsWithin(scale)) {
      return tooFine;
    }
    if (numeral.wholeDigits() > wholeDigits) {
      return tooLarge;
    }
    if (numeral.fitsLong(scale)) {
      writeUnscaled(numeral.unscaled(scale), out);
    } else {
      writeUnscaled(numeral.bigUnscaled(scale), out);
    }
    return null;
  }

  /** Writes the shortest two's complement, as {@link BigInteger#toByteArray} does. */
  static void writeUnscaled(long unscaled, ByteWriter out) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(unscaled < 0 ? ~unscaled : unscaled);
    int length = bits / Byte.SIZE + 1;
    out.writeLong(length);
    for (int shift = (length - 1) * Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      out.writeByte((int) (unscaled >> shift));
    }
  }

  static void writeUnscaled(BigInteger unscaled, ByteWriter out) {
    byte[] bytes = unscaled.toByteArray();
    out.writeBytes(bytes, 0, bytes.length);
  }

  private static String digits(int count) {
    return count + (count == 1 ? " digit" : " digits");
  }
}
