package dev.ferry.intake.events;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.ferry.intake.readers.JsonRecords;
import dev.ferry.json.Json;
import dev.ferry.wire.Limits;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads JSON events in one pass. */
final class JsonEvents {
  private static final int MAX_MANIFEST_BYTES = 2 << 20;
  private static final ObjectReader MANIFESTS =
      Json.MAPPER
          .reader()
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final RowBuffer rows;
  private final JsonRecords records;

  /** The columns of the current event's rows that are arrays. */
  private int @Nullable [] columns;

  JsonEvents(RowBuffer rows) {
    this.rows = rows;
    records = new JsonRecords(rows.cells());
  }

  void read(byte[] value, Event event) {
    columns = null;
    try (JsonParser json = JsonRecords.FACTORY.createParser(value)) {
      // Jackson reads other encodings than UTF-8 through a Reader.
      if (json.getInputSource() instanceof Reader || json.nextToken() != JsonToken.START_OBJECT) {
        throw notAnEvent();
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        Event.Key key = Event.Key.named(name);
        if (json.nextToken() == JsonToken.VALUE_NULL || key == null) {
          json.skipChildren();
        } else {
          event.found(key);
          readKey(key, json, value, event);
        }
      }
      if (json.nextToken() != null) {
        throw new BadEvent("more follows the event's JSON object; send one event per record");
      }
    } catch (JsonProcessingException e) {
      throw new BadEvent(JsonRecords.describe(e));
    } catch (BadEvent e) {
      throw e;
    } catch (IOException | RuntimeException _) {
      throw notAnEvent();
    }
  }

  private void readKey(Event.Key key, JsonParser json, byte[] value, Event event)
      throws IOException {
    JsonToken token = json.currentToken();
    boolean whole = token == JsonToken.VALUE_NUMBER_INT;
    switch (key) {
      case SEQ -> {
        key.require(whole && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER);
        event.setSeq(json.getLongValue());
      }
      case ROW -> {
        key.require(token == JsonToken.START_OBJECT);
        readRow(json);
      }
      case ROWS -> {
        key.require(token == JsonToken.START_ARRAY);
        while (json.nextToken() != JsonToken.END_ARRAY) {
          readRow(json);
        }
      }
      case COLUMNS -> {
        key.require(token == JsonToken.START_ARRAY && !event.has(Event.Key.ROWS));
        columns = readColumns(json);
      }
      case MANIFEST -> {
        key.require(token == JsonToken.START_OBJECT);
        event.setManifest(readManifest(json, value));
      }
      default -> {
        key.require(whole || token == JsonToken.VALUE_STRING);
        event.setName(key, json.getText());
      }
    }
  }

  private void readRow(JsonParser json) throws IOException {
    rows.beginRow();
    if (columns != null && json.isExpectedStartArrayToken()) {
      readValues(json, columns);
    } else {
      records.writeCells(json);
    }
    rows.endRow();
  }

  private void readValues(JsonParser json, int[] columns) throws IOException {
    int count = 0;
    for (; json.nextToken() != JsonToken.END_ARRAY; count++) {
      if (count < columns.length) {
        records.writeCell(columns[count], json);
      } else {
        json.skipChildren();
      }
    }
    if (count != columns.length) {
      rows.cells().refuseRow("expected " + columns.length + " values, received " + count);
    }
  }

  private int[] readColumns(JsonParser json) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      Event.Key.COLUMNS.require(
          json.hasToken(JsonToken.VALUE_STRING)
              && json.getTextLength() <= Limits.NAME_LENGTH
              && names.add(json.getText())
              && names.size() <= Limits.COLUMNS);
    }
    return names.stream().mapToInt(rows.cells()::column).toArray();
  }

  /** Measures the manifest before it becomes a tree, which is many times larger. */
  private static JsonNode readManifest(JsonParser json, byte[] value) throws IOException {
    int start = (int) json.currentTokenLocation().getByteOffset();
    int length = (int) json.skipChildren().currentLocation().getByteOffset() - start;
    if (length > MAX_MANIFEST_BYTES) {
      throw new BadEvent("the manifest is larger than " + (MAX_MANIFEST_BYTES >> 20) + " MiB");
    }
    try {
      return MANIFESTS.readTree(value, start, length);
    } catch (JsonProcessingException | NumberFormatException _) {
      throw new BadEvent("the manifest repeats a key, or holds a number that is out of range");
    }
  }

  private static BadEvent notAnEvent() {
    return new BadEvent("expected a JSON object in UTF-8, or Avro in Confluent's wire format");
  }
}
