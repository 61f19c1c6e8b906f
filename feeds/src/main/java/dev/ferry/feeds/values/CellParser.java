package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Spelling;
import dev.ferry.wire.CellKind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes one field's cells through trimming, {@code map}, {@code missingValues} and its type. Not
 * thread-safe.
 */
public final class CellParser {
  /** Stands for null among the replacements; no value's Avro is empty. */
  private static final byte[] MISSING = {};

  private final Field field;
  private final ValueParser parser;
  private final boolean trims;
  private final TextTable<byte[]> replacements;
  private final byte @Nullable [] defaultValue;

  public CellParser(Field field) {
    this.field = field;
    parser = ValueParser.of(field);
    Spelling spelling = field.spelling();
    // Only in a string can the spaces around a value mean anything.
    trims = spelling.trim() || field.type() != FieldType.STRING;
    defaultValue = spelling.defaultValue() == null ? null : encode(spelling.defaultValue());
    Map<String, byte[]> known = new HashMap<>();
    spelling.missingValues().forEach(text -> known.put(text, MISSING));
    spelling
        .map()
        .forEach((from, to) ->
            known.put(from, spelling.missingValues().contains(to) ? MISSING : encode(to)));
    replacements = new TextTable<>(known);
  }

  /**
   * Appends the cell as one field of a row, or nothing if it stands for a missing value.
   *
   * @return null, or why the text is no value of the field; nothing is appended then
   */
  public @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out) {
    if (trims) {
      from = Utf8.trimStart(text, from, to);
      to = Utf8.trimEnd(text, from, to);
    }
    byte[] replacement = replacements.get(text, from, to);
    if (replacement != null) {
      out.writeRaw(replacement);
      return null;
    }
    int start = out.size();
    Values.markPresent(field, out);
    Mismatch mismatch = parser.parse(kind, text, from, to, out);
    if (mismatch != null) {
      out.resize(start);
    }
    return mismatch;
  }

  /** Appends the field's {@code default}, and returns whether it has one. */
  public boolean writeDefault(ByteWriter out) {
    if (defaultValue != null) {
      out.writeRaw(defaultValue);
    }
    return defaultValue != null;
  }

  private byte[] encode(String text) {
    ByteWriter avro = new ByteWriter(16);
    Values.write(field, Values.parse(field, text), avro);
    return avro.toArray();
  }
}
