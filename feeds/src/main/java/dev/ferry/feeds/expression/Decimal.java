package dev.ferry.feeds.expression;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;

/** CEL's {@code decimal}. It is no {@link Number}, which CEL would compare as a double. */
record Decimal(BigDecimal value) {
  private static final int MAX_DIGITS = 1_000;

  Decimal {
    requireBounded(Math.max(value.precision(), Math.abs((long) value.scale())));
  }

  static boolean isNumber(Object value) {
    return value instanceof Decimal || value instanceof Number;
  }

  /** A double counts as its shortest digits, so the literal 0.1 is exactly a tenth. */
  static BigDecimal exact(Object number) {
    if (number instanceof Decimal decimal) {
      return decimal.value;
    }
    if (number instanceof Long integer) {
      return BigDecimal.valueOf(integer);
    }
    if (number instanceof Double real && !Double.isFinite(real)) {
      throw new ArithmeticException("a division by zero or an overflow gave " + real);
    }
    return parse(
            number instanceof Double real ? NumberOutput.toString(real, true) : number.toString())
        .value;
  }

  static Decimal parse(String text) {
    requireBounded(text.length());
    return new Decimal(new BigDecimal(text));
  }

  private static void requireBounded(long digits) {
    if (digits > MAX_DIGITS) {
      throw new ArithmeticException("a number has more than " + MAX_DIGITS + " digits");
    }
  }
}
