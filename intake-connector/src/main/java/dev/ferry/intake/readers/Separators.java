package dev.ferry.intake.readers;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.wire.Limits;
import java.io.IOException;
import java.io.StringReader;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the separator of delimited text by trying each usual one on the start of the file. */
final class Separators {
  private static final Pattern DECLARATION =
      Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t| ]*+(\\r\\n|\\r|\\n)");

  private Separators() {}

  /** Splits at the separator that gives the table's columns. */
  static RowSource open(TextInput text, Table table) throws IOException {
    // In a file of one column every separator fits the header, and the first is taken.
    boolean commasInNumbers = table.fields().stream().anyMatch(Separators::hasCommas);
    String candidates = commasInNumbers ? ";,\t|" : ",;\t|";
    return open(text, table.read().delimiter(), candidates, rows -> fit(rows, table));
  }

  /** Splits at the given separator, else at the declared one, else at the first that fits best. */
  static RowSource open(
      TextInput text, @Nullable Character given, String candidates, ToLongFunction<RowSource> fit)
      throws IOException {
    String head = text.head();
    Matcher declaration = DECLARATION.matcher(head);
    if (declaration.lookingAt()) {
      var _ = text.skip(declaration.end());
      return new DelimitedRows(text, given != null ? given : declaration.group(1).charAt(0), 1);
    }
    return new DelimitedRows(text, given != null ? given : best(head, candidates, fit), 0);
  }

  private static char best(String head, String candidates, ToLongFunction<RowSource> fit) {
    char best = candidates.charAt(0);
    long bestFit = 0;
    for (int i = 0; i < candidates.length(); i++) {
      char candidate = candidates.charAt(i);
      long candidateFit = fit.applyAsLong(new DelimitedRows(new StringReader(head), candidate, 0));
      if (candidateFit > bestFit) {
        best = candidate;
        bestFit = candidateFit;
      }
    }
    return best;
  }

  private static long fit(RowSource rows, Table table) {
    if (!table.read().header()) {
      int fields = table.fields().size();
      return TextRow.sample(rows).stream()
          .filter(row -> row.width() >= fields && row.cells().size() <= fields)
          .count();
    }
    try {
      Header header = HeaderSearch.find(rows, table);
      return header == null ? 1 : (long) header.matches() * Limits.COLUMNS + header.labelled();
    } catch (IOException _) {
      return 0; // Quotes make no sense with the wrong separator.
    }
  }

  private static boolean hasCommas(Field field) {
    return Objects.equals(field.spelling().decimalChar(), ',');
  }
}
