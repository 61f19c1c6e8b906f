package dev.ferry.normalizer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.ferry.wire.Limits;
import dev.ferry.wire.RawRows;
import java.io.EOFException;
import java.io.IOException;

/** Parses nested cells, which intake wrote and has held to its limits. */
final class NestedCells {
  // No limit or guard here may refuse what intake let through.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNameLength(Limits.CELL_BYTES)
                  .maxNumberLength(Limits.CELL_BYTES)
                  .build())
          .build();

  private NestedCells() {}

  /** A parser on the first token of the current cell. */
  static JsonParser open(RawRows raw) throws IOException {
    JsonParser json = JSON.createParser(raw.bytes(), raw.offset(), raw.length());
    if (json.nextToken() == null) {
      throw new EOFException();
    }
    return json;
  }
}
