package dev.ferry.feeds.values;

/** A cursor that reads the pieces of which every spelling of a date or time is made. */
final class MomentScanner {
  static final int NONE = Words.NONE;

  private static final int MICRO_DIGITS = 6;
  private static final int MAX_OFFSET_HOURS = 18;
  private static final int SEPTEMBER = 9;
  private static final Words SHORT_MONTHS =
      new Words("jan feb mar apr may jun jul aug sep oct nov dec sept".split(" "));
  private static final Words MONTHS =
      new Words(
          "january february march april may june july august september october november december"
              .split(" "));
  private static final Words WEEKDAYS =
      new Words(
          "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday"
              .split(" "));
  private static final Words HALF_DAYS = new Words("am", "pm");
  private static final Words UTC = new Words("z", "utc", "gmt");

  final Moment moment = new Moment();
  private byte[] text = {};
  private int at;
  private int end;

  void reset(byte[] text, int from, int to) {
    this.text = text;
    at = from;
    end = to;
    moment.clear();
  }

  boolean atEnd() {
    return at == end;
  }

  /** The byte this far ahead, or {@link #NONE} past the end. */
  int peek(int ahead) {
    return at + ahead < end ? text[at + ahead] & 0xFF : NONE;
  }

  /** Passes this byte, in either case if it is a letter. */
  boolean skip(int expected) {
    boolean found = at < end && Words.lowerCase(text[at] & 0xFF) == Words.lowerCase(expected);
    at += found ? 1 : 0;
    return found;
  }

  boolean skipSpaces() {
    int from = at;
    while (at < end && text[at] <= ' ' && Utf8.isSpace(Utf8.codePointAt(text, at))) {
      at += Utf8.widthAt(text, at);
    }
    return at > from;
  }

  int digitsAhead() {
    int count = 0;
    while (Utf8.isDigit(peek(count))) {
      count++;
    }
    return count;
  }

  /** A number of as many digits as there are, up to {@code most}; or {@link #NONE}. */
  int number(int least, int most) {
    int from = at;
    int limit = Math.min(end, from + most);
    int value = 0;
    int next = from;
    for (; next < limit && Utf8.isDigit(text[next]); next++) {
      value = 10 * value + (text[next] - '0');
    }
    at = next;
    return next - from >= least ? value : NONE;
  }

  /** An English month's number, or {@link #NONE}. */
  int monthName() {
    int index = word(SHORT_MONTHS);
    index = index == NONE ? word(MONTHS) : index;
    return index == NONE ? NONE : index < 12 ? index + 1 : SEPTEMBER;
  }

  boolean weekdayName() {
    return word(WEEKDAYS) != NONE;
  }

  /** 0 for AM, 1 for PM, or {@link #NONE}. */
  int halfDay() {
    return word(HALF_DAYS);
  }

  /** Reads the digits after the point of the seconds. */
  boolean fraction() {
    int count = digitsAhead();
    int micros = 0;
    for (int i = 0; i < MICRO_DIGITS; i++) {
      micros = 10 * micros + (i < count ? text[at + i] - '0' : 0);
    }
    moment.micros = micros;
    for (int i = MICRO_DIGITS; i < count; i++) {
      moment.finerThanMicros |= text[at + i] != '0';
    }
    at += count;
    return count > 0;
  }

  /** Reads Z, UTC, GMT, or hours and perhaps minutes after a sign. */
  boolean offset() {
    if (word(UTC) != NONE) {
      moment.offsetSeconds = 0;
      return true;
    }
    boolean west = skip('-');
    int hours = west || skip('+') ? number(2, 2) : NONE;
    int minutes = skip(':') || Utf8.isDigit(peek(0)) ? number(2, 2) : 0;
    moment.offsetSeconds = (hours * 60 + minutes) * (west ? -60 : 60);
    return hours != NONE && hours <= MAX_OFFSET_HOURS && minutes != NONE && minutes < 60;
  }

  private int word(Words words) {
    int to = at;
    while (to < end && Words.lowerCase(text[to]) >= 'a' && Words.lowerCase(text[to]) <= 'z') {
      to++;
    }
    int index = words.indexOf(text, at, to);
    at = index == NONE ? at : to;
    return index;
  }
}
