package dev.ferry.feeds.values;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as JSON Lines in UTF-8, under the feed's names. Dates and times are ISO 8601, and
 * decimals are strings. Each row is handed whole to the stream, which the caller flushes and
 * closes, so that the rows of several tables can share one.
 */
public final class RowJson {
  private static final String TABLE_KEY = "_ferry_table";
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();

  private final List<Field> fields;
  private final SerializableString[] names;
  private final @Nullable String table;
  private final JsonGenerator json;
  private final ByteWriter text = new ByteWriter(64);

  public RowJson(List<Field> fields, OutputStream out) throws IOException {
    this(fields, null, out);
  }

  /** With a {@code table}, each row starts by naming it. */
  public RowJson(List<Field> fields, @Nullable String table, OutputStream out) throws IOException {
    this.fields = fields;
    this.table = table;
    names =
        fields.stream()
            .map(field -> new SerializedString(field.name()))
            .toArray(SerializableString[]::new);
    json = JSON.createGenerator(out);
  }

  public void write(RowView row) throws IOException {
    json.writeStartObject();
    if (table != null) {
      json.writeStringField(TABLE_KEY, table);
    }
    for (int i = 0; i < names.length; i++) {
      json.writeFieldName(names[i]);
      if (row.isNull(i)) {
        json.writeNull();
      } else {
        writeValue(row, i);
      }
    }
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  private void writeValue(RowView row, int i) throws IOException {
    switch (fields.get(i).type()) {
      case STRING, UUID -> json.writeUTF8String(row.bytes(), row.offset(i), row.length(i));
      case INTEGER, YEAR -> json.writeNumber(row.longAt(i));
      case NUMBER -> json.writeNumber(row.text(i));
      case BOOLEAN -> json.writeBoolean(row.longAt(i) != 0);
      case DECIMAL, DATE, TIME, DATETIME -> {
        text.clear();
        ValueText.append(row, i, text);
        json.writeRawUTF8String(text.array(), 0, text.size());
      }
    }
  }
}
