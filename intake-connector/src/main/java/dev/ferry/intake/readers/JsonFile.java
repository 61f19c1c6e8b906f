package dev.ferry.intake.readers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.Table;
import dev.ferry.report.Code;
import java.io.IOException;
import java.io.Reader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a JSON file: an array of records, at the top or at a pointer, or records in a row. */
final class JsonFile {
  private final JsonParser parser;
  private final Reading reading;
  private final JsonRecords records;

  private JsonFile(JsonParser parser, Reading reading) {
    this.parser = parser;
    this.reading = reading;
    records = new JsonRecords(reading.out());
  }

  static void read(Reader text, boolean lines, Reading reading) throws IOException {
    if (lines) {
      new JsonLines(text, reading).read();
    } else {
      try (JsonParser parser = JsonRecords.FACTORY.createParser(text)) {
        new JsonFile(parser, reading).readDocument();
      }
    }
    reading.moveTo(0, 0);
    if (reading.rows() > 0) {
      checkKeys(reading);
    }
  }

  private void readDocument() throws IOException {
    String pointer = Objects.requireNonNullElse(reading.table().read().records(), "");
    if (parser.nextToken() == null) {
      throw ReadFault.malformed("expected JSON, but the file is empty");
    } else if (pointer.isEmpty() && parser.isExpectedStartObjectToken()) {
      readRecordsUntil(null);
      return;
    } else if (!descend(JsonPointer.compile(pointer)) || !parser.isExpectedStartArrayToken()) {
      throw ReadFault.malformed(
          "expected an array of records" + (pointer.isEmpty() ? "" : " at " + pointer));
    }
    reading.moveTo(1, parser.currentLocation().getLineNr());
    parser.nextToken();
    readRecordsUntil(JsonToken.END_ARRAY);
    reading.moveTo(0, 0);
    // Only the end of the document shows that the file is whole.
    while (!parser.getParsingContext().inRoot()) {
      parser.nextToken();
    }
    if (parser.nextToken() != null) {
      throw ReadFault.malformed(
          "more follows the end of the JSON document; were two files joined?");
    }
  }

  private void readRecordsUntil(@Nullable JsonToken end) throws IOException {
    try {
      for (; parser.currentToken() != end; parser.nextToken()) {
        reading.moveTo(reading.rows() + 1, parser.currentTokenLocation().getLineNr());
        reading.beginRow();
        records.writeCells(parser);
        reading.endRow();
      }
    } catch (IOException e) {
      reading.moveTo(reading.rows() + 1, parser.currentLocation().getLineNr());
      throw e;
    }
  }

  /** Moves from the start of a value to the start of the value at the pointer, if there is one. */
  private boolean descend(JsonPointer pointer) throws IOException {
    if (pointer.matches()) {
      return true;
    } else if (!parser.currentToken().isStructStart()) {
      return false;
    }
    for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
      boolean wanted = pointer.matchesElement(index);
      if (parser.hasToken(JsonToken.FIELD_NAME)) {
        wanted = pointer.matchesProperty(parser.currentName());
        parser.nextToken();
      }
      if (wanted) {
        return descend(pointer.tail());
      }
      parser.skipChildren();
    }
    return false;
  }

  /** A record may leave out a null, but a key that no record has is a missing column. */
  private static void checkKeys(Reading reading) {
    if (reading.out().columns().isEmpty()) {
      reading.fault(Code.MISSING_COLUMN, null, "no record has any key");
    }
    Table table = reading.table();
    RecordKeys keys = RecordKeys.match(table, reading.out().columns());
    boolean maybeWrapped = reading.rows() == 1 && table.read().records() == null;
    String hint = maybeWrapped ? "; if the records are inside it, set read.records" : "";
    for (Field field : keys.missing()) {
      reading.fault(Code.MISSING_COLUMN, field.name(), "no record has this key" + hint);
    }
    reading.unknownColumns(keys.unknown());
  }
}
