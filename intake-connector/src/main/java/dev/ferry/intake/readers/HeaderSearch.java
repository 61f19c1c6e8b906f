package dev.ferry.intake.readers;

import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the header below any title rows. */
final class HeaderSearch {
  /** How far down a header is looked for when the feed has no {@code headerRow}. */
  static final int MAX_ROWS = 100;

  private HeaderSearch() {}

  /**
   * The first row that names most of the table's columns, with {@code rows} just past it. Failing
   * that the row that names the most, which then lacks some; or null if no row names any.
   */
  static @Nullable Header find(RowSource rows, Table table) throws IOException {
    Long given = table.read().headerRow();
    ColumnMatcher matcher = new ColumnMatcher(table);
    List<TextRow> titles = new ArrayList<>();
    Header best = null;
    long last = given != null ? given : MAX_ROWS;
    TextRow row;
    while (rows.row() < last && (row = TextRow.read(rows)) != null && rows.row() <= last) {
      if (row.filled() == 0 || (given != null && rows.row() < given)) {
        continue;
      }
      Header header = new Header(table, matcher, row, rows, List.copyOf(titles));
      if (header.matches() > header.missing().size()) {
        return header;
      } else if (header.matches() > (best == null ? 0 : best.matches())) {
        best = header;
      }
      titles.add(row);
    }
    return best;
  }
}
