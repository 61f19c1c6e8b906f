package dev.ferry.intake.readers;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The header among a file's first rows, found by their shapes alone.
 *
 * @param present false if the file starts with data, and the labels are made up
 * @param splitByMistake there is one label above rows such as {@code 12,5}, which are one value
 */
record HeaderGuess(List<String> labels, boolean present, boolean splitByMistake) {
  private static final Pattern FIGURE = Pattern.compile("[-+]?\\d[\\d.,:/ TZ-]*+");
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  static HeaderGuess of(List<TextRow> rows) throws ReadFault {
    if (rows.isEmpty()) {
      throw ReadFault.malformed("the file has no rows");
    }
    int at = firstFullRow(rows);
    TextRow row = rows.get(at);
    for (int above = at - 1; above >= 0 && hasFigure(row); above--) {
      // Rows that are too long can outweigh the header.
      if (!hasFigure(rows.get(above)) && 2 * rows.get(above).filled() > row.filled()) {
        return new HeaderGuess(labelsOf(rows.get(above)), true, false);
      }
    }
    boolean data = at + 1 < rows.size() && areAlike(row, rows.get(at + 1));
    if (at == 0 && data) {
      int width = rows.stream().mapToInt(each -> each.cells().size()).max().orElseThrow();
      List<String> names = IntStream.rangeClosed(1, width).mapToObj(i -> "column_" + i).toList();
      return new HeaderGuess(names, false, false);
    }
    if (at > 0 && (data || lacksFewLabels(rows.get(at - 1), row))) {
      boolean oneColumn = rows.get(at - 1).width() == 1;
      TextRow header = rows.get(oneColumn ? 0 : at - 1);
      return new HeaderGuess(labelsOf(header), true, oneColumn);
    }
    return new HeaderGuess(labelsOf(row), true, false);
  }

  /** The first row that is as wide and as full as the rows that hold most of the cells. */
  private static int firstFullRow(List<TextRow> rows) {
    Map<Integer, Integer> cellsByExtent = new TreeMap<>();
    rows.forEach(row -> cellsByExtent.merge(row.cells().size(), row.filled(), Integer::sum));
    int extent = Collections.max(cellsByExtent.entrySet(), Map.Entry.comparingByValue()).getKey();
    int filled =
        rows.stream()
            .filter(row -> row.cells().size() == extent)
            .mapToInt(TextRow::filled)
            .max()
            .orElseThrow();
    int at = 0;
    while (rows.get(at).cells().size() < extent || rows.get(at).filled() < filled) {
      at++;
    }
    return at;
  }

  /** Two rows of data have figures of the same shape in the same columns. */
  private static boolean areAlike(TextRow row, TextRow next) {
    int figures = 0;
    for (int column = 0; column < row.cells().size(); column++) {
      String text = row.text(column);
      if (isFigure(text)) {
        if (!shape(text).equals(shape(next.text(column))) && !next.text(column).isEmpty()) {
          return false;
        }
        figures++;
      }
    }
    return figures > 0;
  }

  private static boolean hasFigure(TextRow row) {
    return row.cells().stream().anyMatch(HeaderGuess::isFigure);
  }

  /** Years do not count, as they are common labels. */
  private static boolean isFigure(String text) {
    return FIGURE.matcher(text).matches() && !YEAR.matcher(text).matches();
  }

  private static String shape(String figure) {
    return figure.replaceAll("^-|[.,]\\d+$", "").replaceAll("\\d+", "9");
  }

  /** A header with an unnamed column, such as an index, is less full than the data below it. */
  private static boolean lacksFewLabels(TextRow header, TextRow full) {
    return header.cells().size() == full.cells().size()
        && header.filled() >= full.filled() - Math.max(1, full.filled() / 4);
  }

  private static List<String> labelsOf(TextRow header) {
    return header.cells().stream().filter(label -> !label.isEmpty()).distinct().toList();
  }
}
