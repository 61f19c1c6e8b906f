package dev.ferry.feeds.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.loading.FeedLoader;
import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class ValueTextTest {

  @Property(seed = "6")
  void integersAndDecimalsHaveTheirCanonicalText(
      @ForAll long number,
      @ForAll @IntRange(max = 63) int shift,
      @ForAll @IntRange(max = 22) int scale) {
    assertCanonical("type: integer", avro -> avro.writeLong(number));
    byte[] unscaled = BigInteger.valueOf(number >> shift).toByteArray();
    assertCanonical(
        "type: decimal, precision: 30, scale: " + scale,
        avro -> avro.writeBytes(unscaled, 0, unscaled.length));
  }

  @Property(seed = "6")
  void datesAndInstantsHaveTheirCanonicalText(
      @ForAll @LongRange(min = -800_000, max = 3_000_000) long day,
      @ForAll @LongRange(max = 86_399_999_999L) long micros) {
    assertCanonical("type: date", avro -> avro.writeLong(day));
    for (long unit : new long[] {1, 1_000, 1_000_000}) {
      long instant = day * 86_400_000_000L + micros / unit * unit;
      assertCanonical("type: datetime", avro -> avro.writeLong(instant));
    }
  }

  private static void assertCanonical(String type, java.util.function.Consumer<ByteWriter> value) {
    String feed = "{name: f, fields: [{name: v, constraints: {required: true}, " + type + "}]}";
    RowView row = new RowView(FeedLoader.parse(feed, "feed").table("").fields());
    ByteWriter avro = new ByteWriter(16);
    value.accept(avro);
    row.wrap(avro.array(), 0);
    ByteWriter text = new ByteWriter(1);

    ValueText.append(row, 0, text);

    assertThat(new String(text.toArray(), UTF_8)).isEqualTo(row.text(0));
  }
}
