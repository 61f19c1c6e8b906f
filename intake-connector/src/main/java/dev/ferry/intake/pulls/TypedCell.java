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
import dev.ferry.feeds.Table;
import dev.ferry.feeds.values.CellParser;
import dev.ferry.intake.readers.JsonRecords;
import dev.ferry.wire.CellKind;
import dev.ferry.wire.RawRows;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One field's value in the current raw row, so that {@code 7} and {@code "7"} are the same. */
final class TypedCell {
  private final int index;
  private final @Nullable JsonPointer path;
  private final CellParser parser;
  private final ByteWriter avro = new ByteWriter(32);
  private boolean wrong;

  TypedCell(Table table, String name) {
    index = table.indexOf(name);
    Field field = table.fields().get(index);
    path = field.path() == null ? null : JsonPointer.compile(field.path());
    parser = new CellParser(field.asRequired());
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
      type(cell.kind(), cell.bytes(), cell.offset(), cell.length());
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
        byte[] text = value.getText().getBytes(UTF_8);
        type(token.isNumeric() ? CellKind.NUMBER : CellKind.TEXT, text, 0, text.length);
      }
    } catch (IOException _) {
      wrong = true;
    }
  }

  private void type(CellKind kind, byte[] text, int offset, int length) {
    wrong =
        kind == CellKind.ERROR || parser.parse(kind, text, offset, offset + length, avro) != null;
  }

  boolean isWrong() {
    return wrong;
  }

  /** Ask once the whole row is read, since a cell that is missing then takes its default. */
  boolean hasValue() {
    return !wrong && (avro.size() > 0 || parser.writeDefault(avro));
  }

  ByteWriter avro() {
    return avro;
  }
}
