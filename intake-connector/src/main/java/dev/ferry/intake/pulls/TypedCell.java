package dev.ferry.intake.pulls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter.Inclusion;
import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.ColumnMatcher;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.Spelling;
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.Utf8;
import dev.ferry.feeds.values.ValueParser;
import dev.ferry.intake.readers.JsonRecords;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawRows;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One field's value in the current raw row, so that {@code 7} and {@code "7"} are the same. */
final class TypedCell {
  private final int index;
  private final Field field;
  private final @Nullable JsonPointer path;
  private final ValueParser parser;
  private final ByteWriter avro = new ByteWriter(32);
  private boolean wrong;

  TypedCell(Table table, String name) {
    index = table.indexOf(name);
    field = table.fields().get(index);
    path = field.path() == null ? null : JsonPointer.compile(field.path());
    parser = ValueParser.of(field);
  }

  boolean isIn(String label, ColumnMatcher matcher) {
    return path != null ? path.matchesProperty(label) : matcher.fieldOf(label) == index;
  }

  void clear() {
    avro.clear();
    wrong = false;
  }

  void read(RawRows cell) {
    if (cell.kind() != CellKind.NESTED || path == null) {
      type(cell.kind(), cell.text());
      return;
    }
    try (JsonParser whole =
            JsonRecords.FACTORY.createParser(cell.bytes(), cell.offset(), cell.length());
        JsonParser value =
            new FilteringParserDelegate(
                whole,
                new JsonPointerBasedFilter(path.tail()),
                Inclusion.ONLY_INCLUDE_ALL,
                false)) {
      JsonToken token = value.nextToken();
      if (token != null && token.isScalarValue() && token != JsonToken.VALUE_NULL) {
        type(token.isNumeric() ? CellKind.NUMBER : CellKind.TEXT, value.getText());
      }
    } catch (IOException e) {
      wrong = true;
    }
  }

  /** Must agree with the normalizer, or an accepted row would have no key or no cursor here. */
  private void type(CellKind kind, String raw) {
    Spelling spelling = field.spelling();
    String text = spelling.trim() || field.type() != FieldType.STRING ? trim(raw) : raw;
    text = spelling.map().getOrDefault(text, text);
    if (!spelling.missingValues().contains(text)) {
      byte[] utf8 = text.getBytes(UTF_8);
      wrong = kind == CellKind.ERROR || parser.parse(kind, utf8, 0, utf8.length, avro) != null;
    }
  }

  private static String trim(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    int from = Utf8.trimStart(utf8, 0, utf8.length);
    return new String(utf8, from, Utf8.trimEnd(utf8, from, utf8.length) - from, UTF_8);
  }

  boolean isWrong() {
    return wrong;
  }

  boolean hasValue() {
    return !wrong && avro.size() > 0;
  }

  ByteWriter avro() {
    return avro;
  }
}
