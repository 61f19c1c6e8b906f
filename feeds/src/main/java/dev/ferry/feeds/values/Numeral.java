package dev.ferry.feeds.values;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.ferry.feeds.Spelling;
import dev.ferry.wire.CellKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The last number scanned, exactly: its digits times a power of ten. */
final class Numeral {
  /** How many digits a long always holds. */
  static final int LONG_DIGITS = 18;

  private static final int MAX_LENGTH = 2000;
  private static final int MAX_EXPONENT = 100_000;
  private static final int GROUP = 3;
  private static final int NONE = -1;
  private static final int MINUS_SIGN = 0x2212;
  private static final int RIGHT_QUOTE = 0x2019;

  // One multiplication or division of exact doubles is rounded correctly.
  private static final int DOUBLE_DIGITS = 15;
  private static final long[] POWERS =
      LongStream.iterate(1, power -> 10 * power).limit(LONG_DIGITS + 1).toArray();

  private final int point;
  private final int group;
  private final Mismatch noNumber;
  private final Mismatch tooLong;
  private final Mismatch badGroups;
  private final Mismatch badSeparator;

  private byte[] text = {};
  private int digitsFrom;
  private int digitsTo;
  private boolean negative;
  private long significand; // Wraps around past LONG_DIGITS digits.
  private int digits; // Without leading zeros.
  private int exponent;

  Numeral(Spelling spelling, Mismatch noNumber) {
    Character decimalChar = spelling.decimalChar();
    Character groupChar = spelling.groupChar();
    group = groupChar == null ? NONE : alike(groupChar);
    point = decimalChar != null ? decimalChar : group == '.' ? NONE : '.';
    this.noNumber = noNumber;
    tooLong = noNumber.because("it is longer than " + MAX_LENGTH + " characters");
    badGroups =
        noNumber.because("its digits are not in groups of three; check groupChar and decimalChar");
    badSeparator = noNumber.because(separatorAdvice(decimalChar, groupChar));
  }

  /** Reads a number; returns null, or why the text is none. */
  @Nullable Mismatch scan(CellKind kind, byte[] text, int from, int to) {
    if (to - from > MAX_LENGTH) {
      return tooLong;
    }
    this.text = text;
    int at = from;
    int sign = at < to ? Utf8.codePointAt(text, at) : NONE;
    negative = sign == '-' || sign == MINUS_SIGN;
    if (negative || sign == '+') {
      at += Utf8.widthAt(text, at);
    }
    digitsFrom = at;
    significand = 0;
    digits = 0;
    exponent = 0;
    at = scanDigits(at, to);
    if (at == to) {
      digitsTo = at;
      return at == digitsFrom ? noNumber : null;
    }
    boolean typed = kind == CellKind.TEXT;
    if (typed && isGroupAt(at, to)) {
      at = scanGroups(at, to);
      if (at == NONE) {
        return badGroups;
      }
    }
    boolean hasDigits = at > digitsFrom;
    if (at < to && Utf8.codePointAt(text, at) == (typed ? point : '.')) {
      int fractionFrom = at + Utf8.widthAt(text, at);
      at = scanDigits(fractionFrom, to);
      exponent = fractionFrom - at;
      hasDigits |= at > fractionFrom;
    }
    digitsTo = at;
    if (hasDigits && (at == to || scanExponent(at, to))) {
      return null;
    }
    return onlySeparatorsAreWrong(to) ? badSeparator : noNumber;
  }

  /** Whether it was written like {@code 1.000}, where the point may as well group thousands. */
  boolean looksGrouped(int to) {
    return exponent == -GROUP
        && digitsTo == to
        && digits > GROUP
        && digits <= 2 * GROUP
        && text[digitsFrom] != '0';
  }

  /** The digits before the point; none or fewer for a number below one. */
  int wholeDigits() {
    return digits == 0 ? -MAX_EXPONENT : digits + exponent;
  }

  /** Whether only zeros follow this many decimal places. */
  boolean endsWithin(int scale) {
    int excess = Math.min(-exponent - scale, digits);
    for (int at = digitsTo - 1; excess > 0; at--) {
      if (Utf8.isDigit(text[at])) {
        if (text[at] != '0') {
          return false;
        }
        excess--;
      }
    }
    return true;
  }

  boolean fitsLong(int scale) {
    return digits <= LONG_DIGITS && wholeDigits() + scale <= LONG_DIGITS;
  }

  /** The number times ten to the scale, given {@link #endsWithin} and {@link #fitsLong}. */
  long unscaled(int scale) {
    int shift = digits == 0 ? 0 : exponent + scale;
    long size = shift >= 0 ? significand * POWERS[shift] : significand / POWERS[-shift];
    return negative ? -size : size;
  }

  /** As {@link #unscaled}, for a number whose {@link #wholeDigits} are known to be few. */
  BigInteger bigUnscaled(int scale) {
    return new BigDecimal(scientific()).setScale(scale).unscaledValue();
  }

  boolean isZero() {
    return digits == 0;
  }

  /** The nearest double. */
  double toDouble() {
    if (digits > DOUBLE_DIGITS || Math.abs(exponent) > LONG_DIGITS) {
      return NumberInput.parseDouble(scientific(), true);
    }
    double signed = (double) (negative ? -significand : significand);
    double power = (double) POWERS[Math.abs(exponent)];
    return exponent < 0 ? signed / power : signed * power;
  }

  private String scientific() {
    StringBuilder number = new StringBuilder(negative ? "-" : "");
    for (int at = digitsFrom; at < digitsTo; at++) {
      if (Utf8.isDigit(text[at])) {
        number.append((char) text[at]);
      }
    }
    return number.append('E').append(exponent).toString();
  }

  private int scanDigits(int at, int to) {
    while (digits == 0 && at < to && text[at] == '0') {
      at++;
    }
    int from = at;
    long value = significand;
    for (; at < to && Utf8.isDigit(text[at]); at++) {
      value = 10 * value + (text[at] - '0');
    }
    significand = value;
    digits += at - from;
    return at;
  }

  private int scanGroups(int at, int to) {
    if (at == digitsFrom || at - digitsFrom > GROUP || text[digitsFrom] == '0') {
      return NONE;
    }
    while (at < to && isGroupAt(at, to)) {
      int from = at + Utf8.widthAt(text, at);
      at = scanDigits(from, to);
      if (at - from != GROUP) {
        return NONE;
      }
    }
    return at;
  }

  private boolean isGroupAt(int at, int to) {
    if (group == NONE || alike(Utf8.codePointAt(text, at)) != group) {
      return false;
    }
    int next = at + Utf8.widthAt(text, at);
    return next < to && Utf8.isDigit(text[next]);
  }

  private boolean scanExponent(int at, int to) {
    if (Words.lowerCase(text[at++]) != 'e' || at == to) {
      return false;
    }
    boolean down = text[at] == '-';
    if ((down || text[at] == '+') && ++at == to) {
      return false;
    }
    int power = 0;
    for (; at < to && Utf8.isDigit(text[at]); at++) {
      power = Math.min(10 * power + (text[at] - '0'), MAX_EXPONENT);
    }
    exponent += digits == 0 ? 0 : down ? -power : power;
    return at == to;
  }

  private boolean onlySeparatorsAreWrong(int to) {
    for (int at = digitsFrom; at < to; at += Utf8.widthAt(text, at)) {
      int c = alike(Utf8.codePointAt(text, at));
      if (!Utf8.isDigit(c) && c != '.' && c != ',' && c != ' ' && c != '\'') {
        return false;
      }
    }
    return Utf8.isDigit(text[to - 1]);
  }

  /** Programs group with several kinds of space and apostrophe, which nobody can tell apart. */
  private static int alike(int c) {
    return c == RIGHT_QUOTE ? '\'' : Character.isSpaceChar(c) ? ' ' : c;
  }

  private static String separatorAdvice(@Nullable Character point, @Nullable Character group) {
    if (point == null) {
      return group == null
          ? "set decimalChar to the character before the fraction, or groupChar to the one between"
              + " thousands"
          : "groupChar is \"" + group + "\"; set decimalChar to the character before the fraction";
    }
    return "decimalChar is \""
        + point
        + (group == null
            ? "\"; set groupChar to the character between thousands"
            : "\" and groupChar is \"" + group + '"');
  }
}
