package dev.ferry.intake.readers.excel;

import dev.ferry.intake.readers.excel.NumberStyle.Kind;
import dev.ferry.wire.CellKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** Rewrites the number that a cell stores as the number, code, date or time that it stands for. */
final class NumberCells {
  /** Excel keeps 15 digits; those after them are noise from binary fractions. */
  private static final MathContext EXCEL_DIGITS = new MathContext(15);

  private static final int MAX_LENGTH = 400;
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final LocalDate DAY_ZERO_1900 = LocalDate.of(1899, 12, 30);
  private static final LocalDate DAY_ZERO_1904 = LocalDate.of(1904, 1, 1);
  private static final int LAST_DAY = 2_958_465; // 9999-12-31

  /** Excel counts 29 February 1900, a day that never was. */
  private static final int FALSE_LEAP_DAY = 60;

  private final boolean from1904;

  NumberCells(boolean from1904) {
    this.from1904 = from1904;
  }

  CellKind rewrite(CellText cell, NumberStyle style) throws WorkbookException {
    if (!isPlain(cell)) {
      cell.set(plain(cell.toString()));
    }
    return switch (style.kind()) {
      case PLAIN -> CellKind.NUMBER;
      case PADDED -> pad(cell, style.mask());
      default -> moment(cell, style.kind());
    };
  }

  /** True for nearly every number, which then needs no arithmetic. */
  private static boolean isPlain(CellText cell) {
    char[] text = cell.chars();
    int from = text[0] == '-' ? 1 : 0;
    int points = 0;
    for (int i = from; i < cell.length(); i++) {
      if (text[i] == '.') {
        points++;
      } else if (text[i] < '0' || text[i] > '9') {
        return false;
      }
    }
    int digits = cell.length() - from - points;
    boolean tidy = points == 0 || (points == 1 && text[cell.length() - 1] > '0');
    return tidy && digits > 0 && digits <= EXCEL_DIGITS.getPrecision();
  }

  private static String plain(String stored) throws WorkbookException {
    try {
      BigDecimal number = stored.length() > MAX_LENGTH ? null : new BigDecimal(stored.strip());
      if (number != null && number.scale() <= MAX_LENGTH && number.scale() >= -MAX_LENGTH) {
        return number.round(EXCEL_DIGITS).stripTrailingZeros().toPlainString();
      }
    } catch (NumberFormatException _) {
      throw WorkbookException.damaged("a number cell holds no number");
    }
    throw WorkbookException.damaged("a cell holds a number that Excel cannot");
  }

  private static CellKind pad(CellText cell, String mask) throws WorkbookException {
    String digits = cell.toString();
    if (digits.contains(".") || digits.contains("-")) {
      return CellKind.NUMBER;
    }
    char[] padded = mask.toCharArray();
    int left = digits.length();
    for (int i = padded.length - 1; i >= 0 && left > 0; i--) {
      if (padded[i] == '0') {
        padded[i] = digits.charAt(--left);
      }
    }
    cell.set(digits.substring(0, left) + new String(padded));
    return CellKind.TEXT;
  }

  private CellKind moment(CellText cell, Kind shown) throws WorkbookException {
    // Excel resolves times to the millisecond.
    long millis = Math.round(Double.parseDouble(cell.toString()) * MILLIS_PER_DAY);
    long day = millis / MILLIS_PER_DAY;
    if (millis < 0 || day > LAST_DAY) {
      return noSuchDate(cell);
    }
    LocalTime time = LocalTime.ofNanoOfDay(millis % MILLIS_PER_DAY * 1_000_000);
    boolean clockOnly = shown == Kind.TIME || shown == Kind.ELAPSED;
    if (day == 0 && (clockOnly || !from1904)) {
      cell.set(DateTimeFormatter.ISO_LOCAL_TIME.format(time));
    } else if (shown == Kind.ELAPSED) {
      long hours = 24 * day + time.getHour();
      cell.set(hours + DateTimeFormatter.ISO_LOCAL_TIME.format(time).substring(2));
      return CellKind.TEXT;
    } else if (day == FALSE_LEAP_DAY && !from1904) {
      return noSuchDate(cell);
    } else if (shown == Kind.DATE && time.equals(LocalTime.MIDNIGHT)) {
      cell.set(date(day).toString());
    } else {
      cell.set(date(day) + "T" + DateTimeFormatter.ISO_LOCAL_TIME.format(time));
    }
    return CellKind.TEMPORAL;
  }

  private LocalDate date(long day) {
    return from1904
        ? DAY_ZERO_1904.plusDays(day)
        : DAY_ZERO_1900.plusDays(day < FALSE_LEAP_DAY ? day + 1 : day);
  }

  private static CellKind noSuchDate(CellText cell) throws WorkbookException {
    cell.set("the cell is formatted as a date, but there is no such date");
    return CellKind.ERROR;
  }
}
