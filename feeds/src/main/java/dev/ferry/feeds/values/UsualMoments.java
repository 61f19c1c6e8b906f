package dev.ferry.feeds.values;

import static dev.ferry.feeds.values.MomentScanner.NONE;

/** The spellings of dates and times that need no {@code format}, as they have one meaning. */
final class UsualMoments {
  private UsualMoments() {}

  /** Reads a date, a time, or both. With {@code isoOnly}, a date must start with its year. */
  static boolean scan(MomentScanner in, boolean isoOnly) {
    int digits = in.digitsAhead();
    if (digits <= 2 && in.peek(digits) == ':') {
      return time(in);
    }
    if (!date(in, digits, isoOnly)) {
      return false;
    }
    if (in.atEnd()) {
      return true;
    }
    if (in.skip('T')) {
      return time(in);
    }
    in.skip(',');
    return in.skipSpaces() && time(in);
  }

  /** Whether the text starts like 03/04/2026 or 3-4-26, whose order only its writer knows. */
  static boolean isAmbiguous(MomentScanner in) {
    return in.number(1, 2) != NONE
        && separator(in)
        && in.number(1, 2) != NONE
        && separator(in)
        && in.number(2, 4) != NONE;
  }

  private static boolean date(MomentScanner in, int digits, boolean isoOnly) {
    if (digits == 4) {
      return yearFirst(in, isoOnly);
    }
    if (isoOnly) {
      return false;
    }
    return switch (digits) {
      case 0 -> monthFirst(in);
      case 1, 2 -> dayFirst(in);
      case 8 -> compact(in);
      default -> false;
    };
  }

  /** 2026-02-11, 2026/2/11. */
  private static boolean yearFirst(MomentScanner in, boolean isoOnly) {
    int year = in.number(4, 4);
    int mark = in.peek(0);
    if (isoOnly ? !in.skip('-') : !separator(in)) {
      return false;
    }
    int month = in.number(1, 2);
    return in.skip(mark) && set(in.moment, year, month, in.number(1, 2));
  }

  /** 20260211. Read with the day or the month first, its year would be before 1232. */
  private static boolean compact(MomentScanner in) {
    int year = in.number(4, 4);
    return year >= 1900 && set(in.moment, year, in.number(2, 2), in.number(2, 2));
  }

  /** 11.02.2026, 11 Feb 2026, 11-Feb-2026. */
  private static boolean dayFirst(MomentScanner in) {
    int day = in.number(1, 2);
    if (in.peek(0) == '.' && Utf8.isDigit(in.peek(1))) {
      in.skip('.');
      int month = in.number(1, 2);
      return in.skip('.') && set(in.moment, in.number(4, 4), month, day);
    }
    skipGap(in);
    int month = in.monthName();
    skipGap(in);
    return set(in.moment, in.number(4, 4), month, day);
  }

  /** Feb 11, 2026. */
  private static boolean monthFirst(MomentScanner in) {
    int month = in.monthName();
    skipGap(in);
    int day = in.number(1, 2);
    return skipGap(in) && set(in.moment, in.number(4, 4), month, day);
  }

  /** 9:30, 09:30:00.5, 9:30 PM; then perhaps an offset, and nothing else. */
  private static boolean time(MomentScanner in) {
    Moment moment = in.moment;
    moment.hour = in.number(1, 2);
    moment.minute = in.skip(':') ? in.number(2, 2) : NONE;
    if (in.skip(':')) {
      moment.second = in.number(2, 2);
      if ((in.skip('.') || in.skip(',')) && !in.fraction()) {
        return false;
      }
    }
    if (moment.hour == NONE || moment.minute == NONE || moment.second == NONE) {
      return false;
    }
    if (in.peek(1) == NONE && in.skip('Z')) {
      moment.offsetSeconds = 0;
      return true;
    }
    return in.atEnd() || afterTime(in);
  }

  private static boolean afterTime(MomentScanner in) {
    in.skipSpaces();
    int halfDay = in.halfDay();
    if (halfDay != NONE && !in.moment.applyHalfDay(halfDay == 1)) {
      return false;
    }
    in.skipSpaces();
    return in.atEnd() || (in.offset() && in.atEnd());
  }

  private static boolean separator(MomentScanner in) {
    return in.skip('-') || in.skip('/') || in.skip('.');
  }

  private static boolean skipGap(MomentScanner in) {
    boolean marked = separator(in) || in.skip(',');
    return in.skipSpaces() || marked;
  }

  private static boolean set(Moment moment, int year, int month, int day) {
    moment.year = year;
    moment.month = month;
    moment.day = day;
    return year != NONE && month != NONE && day != NONE;
  }
}
