package dev.ferry.validator.keys;

import static java.util.stream.Collectors.joining;

import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.RowView;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values that some fields take together in each row of a table; rows with a null have none. */
record KeySet(int id, Table table, List<String> fields) {

  int[] indexes() {
    return fields.stream().mapToInt(table::indexOf).toArray();
  }

  /** The field that a diagnostic names. */
  String label() {
    return String.join(", ", fields);
  }

  /** A key as text, from the bytes that {@link KeyCollector} made; null if it is sensitive. */
  @Nullable String describe(byte[] key, int offset) {
    List<Field> keyFields = Arrays.stream(indexes()).mapToObj(table.fields()::get).toList();
    if (keyFields.stream().anyMatch(Field::sensitive)) {
      return null;
    }
    RowView view = new RowView(keyFields.stream().map(Field::asRequired).toList());
    view.wrap(key, offset);
    return IntStream.range(0, keyFields.size()).mapToObj(view::text).collect(joining(", "));
  }
}
