package dev.ferry.feeds.values;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** The parts of the last date or time scanned, as they were written. */
final class Moment {
  static final long MICROS_PER_SECOND = 1_000_000;
  static final long SECONDS_PER_DAY = 86_400;

  /** In a part that the text does not have. */
  static final int ABSENT = Integer.MIN_VALUE;

  int year;
  int month;
  int day;
  int hour;
  int minute;
  int second;
  int micros;
  int offsetSeconds;
  boolean finerThanMicros;

  void clear() {
    year = ABSENT;
    month = 1;
    day = 1;
    hour = ABSENT;
    minute = 0;
    second = 0;
    micros = 0;
    offsetSeconds = ABSENT;
    finerThanMicros = false;
  }

  /** Turns an hour of the 12-hour clock into one of the day; false if it is none. */
  boolean applyHalfDay(boolean afternoon) {
    if (hour < 1 || hour > 12) {
      return false;
    }
    hour = hour % 12 + (afternoon ? 12 : 0);
    return true;
  }

  boolean hasDate() {
    return year != ABSENT;
  }

  boolean hasTime() {
    return hour != ABSENT;
  }

  boolean hasOffset() {
    return offsetSeconds != ABSENT;
  }

  boolean dateExists() {
    return year >= 1
        && year <= 9999
        && month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year));
  }

  boolean timeExists() {
    return hour < 24 && minute < 60 && second < 60;
  }

  long epochDay() {
    // The JIT removes this allocation.
    return LocalDate.of(year, month, day).toEpochDay();
  }

  long secondOfDay() {
    return hasTime() ? (hour * 60L + minute) * 60 + second : 0;
  }

  long microOfDay() {
    return secondOfDay() * MICROS_PER_SECOND + micros;
  }
}
