package dev.ferry.normalizer;

import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which fields the cells under each label belong to. */
final class Columns {

  /**
   * One label.
   *
   * @param field the field that takes the cell as it is, or {@link ColumnMatcher#UNKNOWN}
   * @param paths the fields whose pointer starts at this label
   */
  record Column(String label, int field, @Nullable PathTree paths) {}

  private final Table table;
  private final ColumnMatcher matcher;
  private final PathTree paths;
  private final Map<String, Integer> wholePaths = new HashMap<>();
  private List<String> labels = List.of();
  private Column[] columns = {};

  Columns(Table table) {
    this.table = table;
    matcher = new ColumnMatcher(table);
    paths = PathTree.of(table.fields());
    for (int i = 0; i < table.fields().size(); i++) {
      if (table.fields().get(i).path() != null) {
        wholePaths.put(ColumnMatcher.labelOf(table.fields().get(i)), i);
      }
    }
  }

  void use(List<String> labels) {
    if (!labels.equals(this.labels)) {
      this.labels = labels;
      columns =
          labels.stream()
              .map(label -> new Column(label, fieldOf(label), paths.below(label)))
              .toArray(Column[]::new);
    }
  }

  Column at(int index) {
    return columns[index];
  }

  private int fieldOf(String label) {
    int field = matcher.fieldOf(label);
    // A record's own "id" must not pass for a field "id" whose path is /customer/id.
    boolean byName = field != ColumnMatcher.UNKNOWN && table.fields().get(field).path() == null;
    return byName ? field : wholePaths.getOrDefault(label, ColumnMatcher.UNKNOWN);
  }
}
