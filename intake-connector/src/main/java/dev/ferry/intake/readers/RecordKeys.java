package dev.ferry.intake.readers;

import com.fasterxml.jackson.core.JsonPointer;
import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * How the keys of some records fit a table.
 *
 * @param missing the fields that must have a key and have none; none if there are no keys at all
 * @param unknown the keys that are no field's
 */
public record RecordKeys(List<Field> missing, List<String> unknown) {

  public static RecordKeys match(Table table, List<String> keys) {
    List<Field> missing = new ArrayList<>();
    Set<String> unknown = new LinkedHashSet<>(keys);
    ColumnMatcher matcher = new ColumnMatcher(table);
    for (int i = 0; i < table.fields().size(); i++) {
      Field field = table.fields().get(i);
      String outerKey =
          field.path() == null ? null : JsonPointer.compile(field.path()).getMatchingProperty();
      int index = i;
      List<String> own =
          keys.stream()
              .filter(
                  key -> outerKey != null ? key.equals(outerKey) : matcher.fieldOf(key) == index)
              .toList();
      own.forEach(unknown::remove);
      if (own.isEmpty() && !field.optionalColumn() && !keys.isEmpty()) {
        missing.add(field);
      }
    }
    return new RecordKeys(List.copyOf(missing), List.copyOf(unknown));
  }
}
