package dev.ferry.feeds.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.wire.CellKind;
import java.util.List;

/** Makes fields from their settings, and reads cells with them. */
final class TestFields {
  private TestFields() {}

  static Field field(String settings) {
    String feed = "{name: test, fields: [{name: value, " + settings + "}]}";
    return FeedLoader.parse(feed, "test.yaml").tables().getFirst().fields().getFirst();
  }

  /** The value's canonical text, or "!" and the message. */
  static String read(Field field, CellKind kind, String text) {
    // Digits on both sides show up a parser that looks past its cell.
    byte[] utf8 = ("9" + text + "9").getBytes(UTF_8);
    ByteWriter avro = new ByteWriter(1);
    Values.markPresent(field, avro);
    int before = avro.size();
    Mismatch mismatch = ValueParser.of(field).parse(kind, utf8, 1, utf8.length - 1, avro);
    if (mismatch != null) {
      assertThat(avro.size()).isEqualTo(before);
      return "!" + mismatch.describe(field, text);
    }
    RowView row = new RowView(List.of(field));
    row.wrap(avro.array(), 0);
    assertThat(row.end()).isEqualTo(avro.size());
    return row.text(0);
  }

  static String read(Field field, String text) {
    return read(field, CellKind.TEXT, text);
  }
}
