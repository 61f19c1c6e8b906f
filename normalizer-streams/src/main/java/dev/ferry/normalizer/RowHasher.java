package dev.ferry.normalizer;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawChunk;
import dev.ferry.wire.RawRows;
import java.io.IOException;

/**
 * Hashes a chunk's rows by their labels and texts, whatever the order of their keys. Hashes end up
 * in the ledger's digests, so a change here would turn duplicates into conflicts.
 */
final class RowHasher {
  private static final Hasher64 HASH = Hashing.komihash5_0();

  private final RawRows raw;
  private final long[] labels;

  RowHasher(RawChunk chunk) {
    raw = new RawRows(chunk.rows());
    labels = chunk.columns().stream().mapToLong(HASH::hashCharsToLong).toArray();
  }

  /** The hash of the next row, which is never 0. */
  long next() {
    raw.nextRow();
    long sum = 0;
    while (raw.nextCell()) {
      CellKind kind = raw.kind();
      long label = kind == CellKind.MALFORMED || kind == CellKind.EXTRA ? 0 : labels[raw.column()];
      long value = kind == CellKind.NESTED ? ofNestedCell() : ofText();
      sum += HASH.hashLongLongToLong(label, value);
    }
    return sum == 0 ? 1 : sum;
  }

  private long ofText() {
    return HASH.hashBytesToLong(raw.bytes(), raw.offset(), raw.length());
  }

  private long ofNestedCell() {
    try (JsonParser json = NestedCells.open(raw)) {
      return ofValue(json);
    } catch (IOException _) {
      return ofText();
    }
  }

  private static long ofValue(JsonParser json) throws IOException {
    if (json.hasToken(JsonToken.VALUE_NULL)) {
      return 0;
    }
    long sum = HASH.hashCharsToLong(json.getText());
    if (json.currentToken().isStructStart()) {
      for (long index = 0; !json.nextToken().isStructEnd(); index++) {
        long key = index;
        if (json.hasToken(JsonToken.FIELD_NAME)) {
          key = HASH.hashCharsToLong(json.currentName());
          json.nextToken();
        }
        sum += HASH.hashLongLongToLong(key, ofValue(json));
      }
    }
    return sum;
  }
}
