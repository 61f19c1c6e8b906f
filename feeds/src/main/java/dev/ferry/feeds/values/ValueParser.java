package dev.ferry.feeds.values;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.wire.CellKind;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns one field's text into Avro. A parser has scratch state, so each thread needs its own. */
public interface ValueParser {

  /**
   * Appends the Avro of a trimmed UTF-8 text, without the union index of an optional field.
   *
   * @return null, or why the text is no such value; nothing is appended then
   */
  @Nullable Mismatch parse(CellKind kind, byte[] text, int from, int to, ByteWriter out);

  /**
   * The parser for this field's type and spelling.
   *
   * @throws ValueException if the field's {@code format} is wrong
   */
  static ValueParser of(Field field) {
    return switch (field.type()) {
      case STRING -> new StringParser();
      case INTEGER -> new IntegerParser(field.spelling());
      case NUMBER -> new DoubleParser(field.spelling());
      case DECIMAL -> new DecimalParser(field);
      case BOOLEAN -> new BooleanParser(field.spelling());
      case DATE, TIME, DATETIME -> new TemporalParser(field);
      case YEAR -> new YearParser();
      case UUID -> new UuidParser();
    };
  }
}
