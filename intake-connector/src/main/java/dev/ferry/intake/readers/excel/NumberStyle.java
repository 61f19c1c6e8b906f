package dev.ferry.intake.readers.excel;

import dev.ferry.report.Diagnostic;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a cell's number format says about its meaning.
 *
 * @param mask for {@link Kind#PADDED}, zeros that stand for digits and what goes between them
 */
record NumberStyle(Kind kind, String mask) {
  static final NumberStyle PLAIN = new NumberStyle(Kind.PLAIN, "");

  // Quoted and escaped text, padding, colours, conditions and locales; but not [h], [mm] or [ss].
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[(?![hms]++])[^\\]]*+]|general|standard|am/pm");
  private static final Pattern MASK = Pattern.compile("0[0 -]*0");

  enum Kind {
    PLAIN,
    PADDED,
    DATE,
    TIME,
    DATE_AND_TIME,
    ELAPSED
  }

  /** One of the formats that ECMA-376 numbers instead of spelling out, with the Asian ones. */
  static NumberStyle builtIn(int id) {
    Kind kind =
        switch (id) {
          case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 71, 72, 73, 74, 81 -> Kind.DATE;
          case 50, 51, 52, 53, 54, 55, 56, 57, 58 -> Kind.DATE;
          case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> Kind.TIME;
          case 22, 77 -> Kind.DATE_AND_TIME;
          case 46, 79 -> Kind.ELAPSED;
          default -> Kind.PLAIN;
        };
    return new NumberStyle(kind, "");
  }

  static NumberStyle of(String formatCode) {
    String code = Diagnostic.cut(formatCode, 255).toLowerCase(Locale.ROOT);
    String mask = code.split(";", 2)[0].replace("\\", "").replace("\"", "");
    if (MASK.matcher(mask).matches()) {
      return new NumberStyle(Kind.PADDED, mask);
    }
    return new NumberStyle(kindOf(DECORATION.matcher(code).replaceAll("").split(";", 2)[0]), "");
  }

  private static Kind kindOf(String code) {
    boolean time = code.contains("h") || code.contains("s");
    boolean date = code.contains("y") || code.contains("d") || (code.contains("m") && !time);
    if (code.contains("[")) {
      return Kind.ELAPSED;
    } else if (date) {
      return time ? Kind.DATE_AND_TIME : Kind.DATE;
    }
    return time ? Kind.TIME : Kind.PLAIN;
  }
}
