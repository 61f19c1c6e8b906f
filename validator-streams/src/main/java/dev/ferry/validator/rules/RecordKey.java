package dev.ferry.validator.rules;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.RowView;
import dev.ferry.feeds.values.ValueText;
import java.util.Arrays;

/**
 * A row's Kafka key: the canonical text of its primary key or, if that has several fields, a JSON
 * array of their values as JSON output writes them.
 */
final class RecordKey {
  private final int[] indexes;
  private final FieldType[] types;
  private final ByteWriter key = new ByteWriter(64);

  RecordKey(Table table) {
    indexes = table.primaryKey().stream().mapToInt(table::indexOf).toArray();
    types =
        Arrays.stream(indexes)
            .mapToObj(index -> table.fields().get(index).type())
            .toArray(FieldType[]::new);
  }

  /** Valid until the next call. */
  ByteWriter of(RowView row) {
    key.clear();
    if (indexes.length == 1) {
      ValueText.append(row, indexes[0], key);
      return key;
    }
    for (int i = 0; i < indexes.length; i++) {
      key.writeByte(i == 0 ? '[' : ',');
      switch (types[i]) {
        case INTEGER, YEAR, NUMBER, BOOLEAN -> ValueText.append(row, indexes[i], key);
        default -> writeJsonString(row, indexes[i], types[i]);
      }
    }
    key.writeByte(']');
    return key;
  }

  private void writeJsonString(RowView row, int index, FieldType type) {
    key.writeByte('"');
    if (type == FieldType.STRING && needsEscapes(row, index)) {
      key.writeRaw(JsonStringEncoder.getInstance().quoteAsUTF8(row.text(index)));
    } else {
      ValueText.append(row, index, key);
    }
    key.writeByte('"');
  }

  private static boolean needsEscapes(RowView row, int index) {
    byte[] bytes = row.bytes();
    int end = row.offset(index) + row.length(index);
    for (int i = row.offset(index); i < end; i++) {
      if ((bytes[i] >= 0 && bytes[i] < ' ') || bytes[i] == '"' || bytes[i] == '\\') {
        return true;
      }
    }
    return false;
  }
}
