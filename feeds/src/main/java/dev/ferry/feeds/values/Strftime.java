package dev.ferry.feeds.values;

import static dev.ferry.feeds.values.MomentScanner.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.feeds.FieldType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A field's {@code format}: a strftime pattern, compiled into steps. */
final class Strftime {
  private static final String NUMBERS = "YymdjHIMS";
  private static final String OTHERS = "bafNpzsQ";
  private static final Map<Character, String> SYNONYMS =
      Map.of(
          'F',
          "%Y-%m-%d",
          'D',
          "%m/%d/%y",
          'T',
          "%H:%M:%S",
          'R',
          "%H:%M",
          'e',
          "%d",
          'l',
          "%I",
          'B',
          "%b",
          'h',
          "%b",
          'A',
          "%a",
          'Z',
          "%z");
  private static final char LITERAL = '\0';
  private static final int CENTURY_PIVOT = 69;
  private static final int MAX_EPOCH_DIGITS = 15;

  private record Step(char directive, int literal) {
    boolean isIn(String directives) {
      return directives.indexOf(directive) >= 0;
    }
  }

  private final List<Step> steps = new ArrayList<>();
  private int dayOfYear;
  private int halfDay;

  /** Throws {@link ValueException} unless the pattern can give a value of this type. */
  Strftime(String pattern, FieldType type) {
    compile(pattern);
    if (type == FieldType.TIME ? !has("HI") : !has("YysQ")) {
      String part = type == FieldType.TIME ? "an hour (%H)" : "a year (%Y)";
      String example = type == FieldType.TIME ? "%H:%M" : "%d/%m/%Y";
      throw new ValueException(
          "format needs " + part + "; it is a strftime pattern, such as \"" + example + '"');
    }
    if (has("I") != has("p")) {
      throw new ValueException("format needs %I and %p together; %H is the 24-hour clock");
    }
    if (has("d") && !has("mb")) {
      throw new ValueException("format has a day but no month; %m is the month, %M the minute");
    }
    if (has("MS") && !has("HI")) {
      throw new ValueException("format has no hour; %m is the month, %M the minute");
    }
    List<Character> directives =
        steps.stream().map(Step::directive).filter(directive -> directive != LITERAL).toList();
    if (Set.copyOf(directives).size() < directives.size()) {
      throw new ValueException("format has a part twice; %m is the month, %M the minute");
    }
  }

  /** Whether the whole text has this format. */
  boolean scan(MomentScanner in) {
    dayOfYear = NONE;
    halfDay = NONE;
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (step.directive != LITERAL) {
        // Where numbers touch, only their widths tell them apart.
        boolean padded = is(i - 1, NUMBERS) || is(i + 1, NUMBERS);
        if (!read(step.directive, padded, in)) {
          return false;
        }
      } else if (!(step.literal == ' ' ? in.skipSpaces() : in.skip(step.literal))) {
        // Many programs leave out a fraction of zero, and its point.
        if (!is(++i, "fN")) {
          return false;
        }
      }
    }
    return in.atEnd()
        && (halfDay == NONE || in.moment.applyHalfDay(halfDay == 1))
        && (dayOfYear == NONE || applyDayOfYear(in.moment));
  }

  private void compile(String pattern) {
    byte[] utf8 = pattern.replaceAll("%[-:](?=\\p{Alpha})", "%").getBytes(UTF_8);
    for (int i = 0; i < utf8.length; i++) {
      if (utf8[i] != '%') {
        if (utf8[i] != ' ' || i == 0 || utf8[i - 1] != ' ') {
          steps.add(new Step(LITERAL, utf8[i] & 0xFF));
        }
        continue;
      }
      char directive = ++i < utf8.length ? (char) Utf8.codePointAt(utf8, i) : ' ';
      String synonym = SYNONYMS.get(directive);
      if (synonym != null) {
        compile(synonym);
      } else if (directive == '%') {
        steps.add(new Step(LITERAL, '%'));
      } else if ((NUMBERS + OTHERS).indexOf(directive) >= 0) {
        steps.add(new Step(directive, 0));
      } else {
        throw new ValueException(
            "format has the unknown directive %"
                + directive
                + "; the usual ones are %Y %m %d %b %H %M %S %f %z");
      }
    }
  }

  private boolean read(char directive, boolean padded, MomentScanner in) {
    Moment moment = in.moment;
    return switch (directive) {
      case 'a' -> in.weekdayName();
      case 'b' -> {
        moment.month = in.monthName();
        yield moment.month != NONE;
      }
      case 'p' -> {
        halfDay = in.halfDay();
        yield halfDay != NONE;
      }
      case 'f', 'N' -> {
        boolean found = in.fraction();
        moment.finerThanMicros &= directive == 'f';
        yield found;
      }
      case 'z' -> in.offset();
      case 's' -> readEpoch(in, 1000);
      case 'Q' -> readEpoch(in, 1);
      default -> readNumber(directive, padded, in);
    };
  }

  private boolean readNumber(char directive, boolean padded, MomentScanner in) {
    int width = directive == 'Y' ? 4 : directive == 'j' ? 3 : 2;
    int value = in.number(padded || directive == 'Y' || directive == 'y' ? width : 1, width);
    Moment moment = in.moment;
    switch (directive) {
      case 'Y' -> moment.year = value;
      case 'y' -> moment.year = value + (value < CENTURY_PIVOT ? 2000 : 1900);
      case 'm' -> moment.month = value;
      case 'd' -> moment.day = value;
      case 'j' -> dayOfYear = value;
      case 'M' -> moment.minute = value;
      case 'S' -> moment.second = value;
      default -> moment.hour = value;
    }
    return value != NONE;
  }

  private static boolean readEpoch(MomentScanner in, int millisPerUnit) {
    int digits = in.digitsAhead();
    if (digits == 0 || digits > MAX_EPOCH_DIGITS) {
      return false;
    }
    long units = 0;
    for (int i = 0; i < digits; i++) {
      units = 10 * units + in.number(1, 1);
    }
    LocalDateTime time =
        LocalDateTime.ofInstant(Instant.ofEpochMilli(units * millisPerUnit), ZoneOffset.UTC);
    Moment moment = in.moment;
    setDate(moment, time.toLocalDate());
    moment.hour = time.getHour();
    moment.minute = time.getMinute();
    moment.second = time.getSecond();
    moment.micros = time.get(ChronoField.MICRO_OF_SECOND);
    moment.offsetSeconds = 0;
    return true;
  }

  private boolean applyDayOfYear(Moment moment) {
    if (!moment.hasDate() || dayOfYear < 1 || dayOfYear > Year.of(moment.year).length()) {
      return false;
    }
    setDate(moment, LocalDate.ofYearDay(moment.year, dayOfYear));
    return true;
  }

  private static void setDate(Moment moment, LocalDate date) {
    moment.year = date.getYear();
    moment.month = date.getMonthValue();
    moment.day = date.getDayOfMonth();
  }

  private boolean has(String directives) {
    return steps.stream().anyMatch(step -> step.isIn(directives));
  }

  private boolean is(int index, String directives) {
    return index >= 0 && index < steps.size() && steps.get(index).isIn(directives);
  }
}
