package dev.ferry.validator.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.RowView;
import java.util.Arrays;
import java.util.UUID;

/**
 * A row's Kafka key: the canonical text of its primary key or, if that has several fields, a JSON
 * array of their values as JSON output writes them.
 */
final class RecordKey {
  private static final int MAX_LONG_DIGITS = 20;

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
      writeText(row, indexes[0], types[0]);
      return key;
    }
    for (int i = 0; i < indexes.length; i++) {
      key.writeByte(i == 0 ? '[' : ',');
      switch (types[i]) {
        case INTEGER, YEAR, NUMBER, BOOLEAN -> writeText(row, indexes[i], types[i]);
        default -> writeJsonString(row, indexes[i], types[i]);
      }
    }
    key.writeByte(']');
    return key;
  }

  private void writeText(RowView row, int index, FieldType type) {
    switch (type) {
      case STRING, UUID -> key.writeRaw(row.bytes(), row.offset(index), row.length(index));
      case INTEGER, YEAR ->
          key.resize(
              NumberOutput.outputLong(row.longAt(index), key.reserve(MAX_LONG_DIGITS), key.size()));
      default -> key.writeRaw(row.text(index).getBytes(UTF_8));
    }
  }

  private void writeJsonString(RowView row, int index, FieldType type) {
    key.writeByte('"');
    if (type == FieldType.STRING && needsEscapes(row, index)) {
      key.writeRaw(JsonStringEncoder.getInstance().quoteAsUTF8(row.text(index)));
    } else {
      writeText(row, index, type);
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
