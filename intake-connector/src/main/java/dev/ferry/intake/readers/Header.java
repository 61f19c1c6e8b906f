package dev.ferry.intake.readers;

import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A row of labels, matched to a table's fields. */
final class Header {
  private final Table table;
  private final List<String> labels;
  private final int[] fieldOfColumn;
  private final BitSet found = new BitSet();
  private final int width;
  private final long row;
  private final long line;
  private final List<TextRow> titles;

  Header(Table table, ColumnMatcher matcher, TextRow cells, RowSource at, List<TextRow> titles) {
    this.table = table;
    this.titles = titles;
    labels = cells.cells();
    width = cells.width();
    row = at.row();
    line = at.line();
    fieldOfColumn =
        labels.stream()
            .mapToInt(label -> label.isEmpty() ? ColumnMatcher.UNKNOWN : matcher.fieldOf(label))
            .toArray();
    Arrays.stream(fieldOfColumn).filter(field -> field >= 0).forEach(found::set);
  }

  /** Stands in for the header of a file that has none. */
  Header(Table table) {
    this.table = table;
    titles = List.of();
    labels = table.fields().stream().map(Field::name).toList();
    width = labels.size();
    row = 0;
    line = 0;
    fieldOfColumn = IntStream.range(0, width).toArray();
    found.set(0, width);
  }

  /** The number of columns up to the last that has a label. */
  int labelled() {
    return labels.size();
  }

  /** The number of cells in the row, with any empty ones at its end. */
  int width() {
    return width;
  }

  long row() {
    return row;
  }

  long line() {
    return line;
  }

  /** The rows above it that are not blank. */
  List<TextRow> titles() {
    return titles;
  }

  String label(int column) {
    return labels.get(column);
  }

  @Nullable Field fieldAt(int column) {
    boolean known = column < fieldOfColumn.length && fieldOfColumn[column] >= 0;
    return known ? table.fields().get(fieldOfColumn[column]) : null;
  }

  /** The number of fields that have a column. */
  int matches() {
    return found.cardinality();
  }

  /** The fields that must have a column, and have none. */
  List<Field> missing() {
    return IntStream.range(0, table.fields().size())
        .filter(field -> !found.get(field))
        .mapToObj(table.fields()::get)
        .filter(field -> !field.optionalColumn())
        .toList();
  }

  /** The labels that are no field's. */
  List<String> unknown() {
    return IntStream.range(0, labels.size())
        .filter(column -> fieldAt(column) == null)
        .mapToObj(labels::get)
        .filter(label -> !label.isEmpty())
        .toList();
  }
}
