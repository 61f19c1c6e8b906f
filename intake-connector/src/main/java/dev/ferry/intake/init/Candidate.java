package dev.ferry.intake.init;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Constraints;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Spelling;
import dev.ferry.feeds.values.ValueParser;
import dev.ferry.wire.CellKind;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One way to read a column, tried on each of its values with the parser that a run would use. */
final class Candidate {
  private static final int WIDEST_DECIMAL = 76;

  private final Field field;
  private final Convention convention;
  private final ValueParser parser;
  private long fingerprint;
  private int scale;
  private boolean exponents;

  private Candidate(FieldType type, Convention convention, Spelling spelling) {
    int precision = type == FieldType.DECIMAL ? WIDEST_DECIMAL : 0;
    field =
        new Field(
            "",
            type,
            precision,
            precision / 2,
            List.of(),
            null,
            false,
            false,
            spelling,
            Constraints.NONE);
    this.convention = convention;
    parser = ValueParser.of(field);
  }

  /** Every reading, the most telling and then the one with the fewest settings first. */
  static List<Candidate> all() {
    List<Candidate> all = new ArrayList<>();
    for (FieldType type : List.of(FieldType.DECIMAL, FieldType.NUMBER)) {
      for (Character group : Arrays.asList(null, ',', ' ', '\'')) {
        all.add(new Candidate(type, Convention.DECIMAL_POINT, spelling(null, null, group)));
      }
      for (Character group : Arrays.asList(null, '.', ' ')) {
        all.add(new Candidate(type, Convention.DECIMAL_COMMA, spelling(null, ',', group)));
      }
    }
    for (FieldType type :
        List.of(
            FieldType.BOOLEAN,
            FieldType.UUID,
            FieldType.DATE,
            FieldType.TIME,
            FieldType.DATETIME)) {
      all.add(new Candidate(type, Convention.NONE, Spelling.PLAIN));
    }
    addDates(all, Convention.DAY_FIRST, "%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y", "%d.%m.%y");
    addDates(all, Convention.MONTH_FIRST, "%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y");
    addDates(all, Convention.NONE, "%d-%b-%y");
    return all;
  }

  boolean accepts(CellKind kind, byte[] text, int from, int to, ByteWriter scratch) {
    scratch.clear();
    if (parser.parse(kind, text, from, to, scratch) != null) {
      return false;
    }
    for (int i = 0; i < scratch.size(); i++) {
      fingerprint = 257 * fingerprint + scratch.array()[i];
    }
    if (field.type() == FieldType.DECIMAL) {
      measure(kind, text, from, to);
    }
    return true;
  }

  FieldType type() {
    return field.type();
  }

  Spelling spelling() {
    return field.spelling();
  }

  Convention convention() {
    return convention;
  }

  /** Whether both made the same of every value. */
  boolean agreesWith(Candidate other) {
    return fingerprint == other.fingerprint;
  }

  /** The most digits that followed a number's point. */
  int scale() {
    return scale;
  }

  boolean sawExponent() {
    return exponents;
  }

  private void measure(CellKind kind, byte[] text, int from, int to) {
    int digitsFrom = to;
    while (digitsFrom > from && Character.isDigit(text[digitsFrom - 1])) {
      digitsFrom--;
    }
    boolean comma = kind == CellKind.TEXT && convention == Convention.DECIMAL_COMMA;
    int before = digitsFrom > from ? text[digitsFrom - 1] : 0;
    if (before == (comma ? ',' : '.')) {
      scale = Math.max(scale, to - digitsFrom);
    }
    for (int i = from; i < digitsFrom; i++) {
      exponents |= text[i] == 'e' || text[i] == 'E';
    }
  }

  private static void addDates(List<Candidate> all, Convention convention, String... formats) {
    for (String date : formats) {
      all.add(new Candidate(FieldType.DATE, convention, spelling(date, null, null)));
      for (String clock : List.of(" %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")) {
        all.add(new Candidate(FieldType.DATETIME, convention, spelling(date + clock, null, null)));
      }
    }
  }

  private static Spelling spelling(
      @Nullable String format, @Nullable Character decimalChar, @Nullable Character groupChar) {
    return new Spelling(
        format,
        ZoneOffset.UTC,
        decimalChar,
        groupChar,
        List.of(),
        List.of(),
        true,
        List.of(""),
        Map.of(),
        null);
  }
}
