package dev.ferry.intake.readers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Finds the records in a JSON document that wraps them in an object. */
final class RecordsSearch {
  private RecordsSearch() {}

  /** The pointer to the longest array of objects; null if the records are at the top. */
  static @Nullable String find(Reader text) throws IOException {
    try (JsonParser parser = JsonRecords.FACTORY.createParser(text)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      String longest = null;
      long mostObjects = 0;
      for (JsonStreamContext at = parser.getParsingContext();
          !at.inRoot();
          at = parser.getParsingContext()) {
        if (parser.nextToken() == JsonToken.START_ARRAY) {
          String pointer = at.pathAsPointer().toString();
          long objects = countObjects(parser);
          longest = objects > mostObjects ? pointer : longest;
          mostObjects = Math.max(objects, mostObjects);
        }
      }
      return parser.nextToken() == null ? longest : null;
    }
  }

  private static long countObjects(JsonParser array) throws IOException {
    long objects = 0;
    while (array.nextToken() != JsonToken.END_ARRAY) {
      objects += array.isExpectedStartObjectToken() ? 1 : 0;
      array.skipChildren();
    }
    return objects;
  }
}
