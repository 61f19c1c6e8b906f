package dev.ferry.intake.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.values.Utf8;
import dev.ferry.wire.CellKind;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What all the values of one column have in common. */
final class ColumnProfile {
  private static final Set<String> NULL_WORDS =
      Set.of("NA", "N/A", "n/a", "#N/A", "NULL", "null", "\\N", "-", "NaN", "None");
  private static final int LONGEST_NULL_WORD = 4;

  private final List<Candidate> candidates = Candidate.all();
  private final Set<String> nullWords = new TreeSet<>();
  private final ByteWriter scratch = new ByteWriter(64);
  private final BitSet initials = new BitSet();
  private long values;
  private int longest;
  private int mostDigits;
  private boolean code;
  private boolean clock;

  void add(CellKind kind, byte[] text, int offset, int length) {
    int from = Utf8.trimStart(text, offset, offset + length);
    int to = Utf8.trimEnd(text, from, offset + length);
    if (from == to || candidates.isEmpty() || isNullWord(text, from, to)) {
      return;
    }
    values++;
    longest = Math.max(longest, to - from);
    initials.set(text[from] & 0xFF);
    noteShape(kind, text, from, to);
    candidates.removeIf(candidate -> !candidate.accepts(kind, text, from, to, scratch));
  }

  /** Whether any cell was more than blank. */
  boolean hasText() {
    return values > 0 || !nullWords.isEmpty();
  }

  boolean isEmpty() {
    return values == 0;
  }

  /** Whether it has digits that would not survive as a number, such as 00417 or +4930123. */
  boolean holdsCodes() {
    return code && candidates.stream().anyMatch(candidate -> candidate.type().isNumeric());
  }

  /** The readings of the best type that fits every value; none if that is a string. */
  List<Candidate> readings() {
    List<Candidate> fitting = candidates.stream().filter(this::isPlausible).toList();
    return fitting.stream().filter(each -> each.type() == fitting.getFirst().type()).toList();
  }

  /** Words for "no value" that were passed over. */
  Set<String> nullWords() {
    return nullWords;
  }

  /** The most digits in one value. */
  int digits() {
    return mostDigits;
  }

  private boolean isPlausible(Candidate candidate) {
    return !isEmpty()
        && switch (candidate.type()) {
          case DECIMAL, NUMBER -> !code;
          // A column of F, or of N, is more often a code than a truth.
          case BOOLEAN -> longest > 1 || initials.cardinality() > 1;
          case DATE -> !clock && !isVersionLike(candidate);
          default -> true;
        };
  }

  private boolean isVersionLike(Candidate candidate) {
    return "%d.%m.%y".equals(candidate.spelling().format()) && longest < "01.02.26".length();
  }

  private void noteShape(CellKind kind, byte[] text, int from, int to) {
    boolean leadingZero = text[from] == '0' && to - from > 1 && Character.isDigit(text[from + 1]);
    int digits = 0;
    boolean onlyDigits = true;
    for (int i = from; i < to; i++) {
      digits += Character.isDigit(text[i]) ? 1 : 0;
      onlyDigits &= i == from || Character.isDigit(text[i]);
      clock |= text[i] == ':';
    }
    boolean phoneNumber = text[from] == '+' && onlyDigits;
    code |= kind == CellKind.TEXT && (leadingZero || phoneNumber);
    mostDigits = Math.max(mostDigits, digits);
  }

  private boolean isNullWord(byte[] text, int from, int to) {
    if (to - from > LONGEST_NULL_WORD || Character.isDigit(text[to - 1])) {
      return false;
    }
    String word = new String(text, from, to - from, UTF_8);
    if (NULL_WORDS.contains(word)) {
      nullWords.add(word);
    }
    return NULL_WORDS.contains(word);
  }
}
