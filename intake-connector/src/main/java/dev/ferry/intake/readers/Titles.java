package dev.ferry.intake.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.FieldType;
import dev.ferry.feeds.values.ValueParser;
import java.util.List;

/** Tells title rows from data that has ended up above the header, as in a sorted file. */
final class Titles {
  private static final int MANY = 3;

  private Titles() {}

  static boolean holdData(Header header) {
    List<TextRow> titles = header.titles();
    // With no types to go by, only several full rows tell.
    long full = titles.stream().filter(row -> row.filled() == header.labelled()).count();
    return (full >= MANY && header.labelled() >= MANY)
        || titles.stream().anyMatch(row -> fitsTypes(row, header));
  }

  private static boolean fitsTypes(TextRow row, Header header) {
    boolean typed = false;
    for (int column = 0; column < row.cells().size(); column++) {
      Field field = header.fieldAt(column);
      byte[] text = row.text(column).getBytes(UTF_8);
      if (field != null && field.type() != FieldType.STRING && text.length > 0) {
        ByteWriter value = new ByteWriter(16);
        if (ValueParser.of(field).parse(row.kind(column), text, 0, text.length, value) != null) {
          return false;
        }
        typed = true;
      }
    }
    return typed && 2 * row.filled() > header.labelled();
  }
}
