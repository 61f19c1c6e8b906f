package dev.ferry.feeds.expression;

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
    return switch (number) {
      case Decimal decimal -> decimal.value;
      case Long integer -> BigDecimal.valueOf(integer);
      case Double real when !Double.isFinite(real) ->
          throw new ArithmeticException("a division by zero or an overflow gave " + real);
      default -> parse(number.toString()).value;
    };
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
