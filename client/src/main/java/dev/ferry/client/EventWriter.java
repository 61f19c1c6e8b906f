package dev.ferry.client;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.ferry.json.Json;
import dev.ferry.wire.Attempt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes one JSON event, row by row. */
final class EventWriter {
  /** What a generator's own buffers take. */
  private static final int OVERHEAD_BYTES = 16 << 10;

  private interface Writing {
    void run() throws IOException;
  }

  private final ByteArrayBuilder bytes = new ByteArrayBuilder();
  private final JsonGenerator json;
  private int columns;

  EventWriter(Attempt attempt) {
    try {
      json = Json.MAPPER.createGenerator(bytes);
      json.writeStartObject();
      json.writeStringField("feed", attempt.feed());
      json.writeStringField("run", attempt.run());
      json.writeStringField("attempt", attempt.id());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void beginRows(@Nullable String table, String part, long seq, List<String> names) {
    columns = names.size();
    write(() -> {
      if (table != null) {
        json.writeStringField("table", table);
      }
      json.writeStringField("part", part);
      json.writeNumberField("seq", seq);
      if (!names.isEmpty()) {
        json.writeObjectField("columns", names);
      }
      json.writeArrayFieldStart("rows");
    });
  }

  void writeRow(Map<String, ?> row) {
    write(() -> {
      json.writeStartObject();
      for (Map.Entry<String, ?> cell : row.entrySet()) {
        json.writeFieldName(cell.getKey());
        writeValue(cell.getValue());
      }
      json.writeEndObject();
    });
  }

  void writeValues(@Nullable Object[] values) {
    if (values.length != columns || columns == 0) {
      throw new IllegalArgumentException(
          "the part has " + columns + " columns, but the row has " + values.length + " values");
    }
    write(() -> {
      json.writeStartArray();
      for (Object value : values) {
        writeValue(value);
      }
      json.writeEndArray();
    });
  }

  /** The memory that the event takes so far. */
  int heldBytes() {
    return OVERHEAD_BYTES + bytes.size() + json.getOutputBuffered();
  }

  byte[] end(OpenRun.@Nullable Manifest manifest) {
    write(() -> {
      if (json.getOutputContext().inArray()) {
        json.writeEndArray();
      }
      if (manifest != null) {
        json.writeObjectField("manifest", manifest);
      }
      json.writeEndObject();
      json.close();
    });
    return bytes.toByteArray();
  }

  /** Common types skip the mapper, which would write them the same but takes much longer. */
  private void writeValue(@Nullable Object value) throws IOException {
    switch (value) {
      case null -> json.writeNull();
      case String text -> json.writeString(text);
      case Integer _, Long _ -> json.writeNumber(((Number) value).longValue());
      case BigDecimal number -> json.writeNumber(number);
      case Double number -> json.writeNumber(number.doubleValue());
      case Boolean flag -> json.writeBoolean(flag);
      case LocalDate _, Instant _, UUID _ -> json.writeString(value.toString());
      default -> json.writeObject(value);
    }
  }

  private static void write(Writing writing) {
    try {
      writing.run();
    } catch (IOException e) {
      throw new IllegalArgumentException("a value cannot be written as JSON: " + e.getMessage(), e);
    }
  }
}
