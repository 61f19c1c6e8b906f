package dev.ferry.feeds.values;

import static dev.ferry.feeds.values.TestFields.field;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.OutputSchemas;
import dev.ferry.feeds.loading.FeedLoader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;

class RowsTest {
  private static final Feed FEED =
      FeedLoader.parse(
          """
          name: all
          fields:
            - {name: "The \\"name\\"", type: string, constraints: {required: true}}
            - {name: count, type: integer}
            - {name: ratio, type: number}
            - {name: price, type: decimal, precision: 8, scale: 2}
            - {name: gift, type: boolean}
            - {name: day, type: date}
            - {name: at, type: time}
            - {name: seen, type: datetime}
            - {name: built, type: year}
            - {name: id, type: uuid}
            - {name: note, type: string}
          """,
          "all.yaml");
  private static final List<Field> FIELDS = FEED.tables().getFirst().fields();
  private static final List<Object> VALUES =
      Arrays.asList(
          "Zoë\n😀",
          -3L,
          0.5,
          new BigDecimal("-1.50"),
          true,
          LocalDate.of(1969, 12, 31),
          LocalTime.of(9, 30),
          Instant.parse("2026-02-11T09:30:00.000001Z"),
          1999L,
          "123e4567-e89b-12d3-a456-426614174000",
          null);

  private final ByteWriter avro = new ByteWriter(1);
  private final RowView row = new RowView(FIELDS);

  RowsTest() {
    avro.writeByte(99);
    for (int i = 0; i < FIELDS.size(); i++) {
      Values.write(FIELDS.get(i), VALUES.get(i), avro);
    }
    row.wrap(avro.array(), 1);
  }

  @Test
  void viewGivesBackWhatWasWritten() {
    assertThat(IntStream.range(0, FIELDS.size()).mapToObj(row::value)).isEqualTo(VALUES);
    assertThat(row.longAt(3)).isEqualTo(-150);
    assertThat(row.longAt(5)).isEqualTo(-1);
    assertThat(List.of(row.start(), row.end())).containsExactly(1, avro.size());
  }

  @Test
  void avroReadsTheRowWithTheOutputSchema() throws IOException {
    var decoder = DecoderFactory.get().binaryDecoder(avro.array(), 1, avro.size() - 1, null);
    GenericRecord record =
        new GenericDatumReader<GenericRecord>(OutputSchemas.of(FEED, FEED.tables().getFirst()))
            .read(null, decoder);

    assertThat(decoder.isEnd()).isTrue();
    assertThat(record.get(0)).hasToString("Zoë\n😀");
    assertThat(record.get("price"))
        .isEqualTo(ByteBuffer.wrap(BigInteger.valueOf(-150).toByteArray()));
    assertThat(record.get("at")).isEqualTo(34_200_000_000L);
    assertThat(record.get("seen")).isEqualTo(1_770_802_200_000_001L);
    assertThat(record.get("built")).isEqualTo(1999);
    assertThat(record.get("note")).isNull();
  }

  @Test
  void jsonHasTheFeedsNamesAndOneRowOnEachLine() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RowJson json = new RowJson(FIELDS, out);
    json.write(row);
    json.write(row);

    String line =
        """
        {"The \\"name\\"":"Zoë\\n😀","count":-3,"ratio":0.5,"price":"-1.50","gift":true,\
        "day":"1969-12-31","at":"09:30:00","seen":"2026-02-11T09:30:00.000001Z","built":1999,\
        "id":"123e4567-e89b-12d3-a456-426614174000","note":null}
        """;
    assertThat(out.toString(UTF_8)).isEqualTo(line + line);
  }

  @Test
  void writingNeverRounds() {
    int size = avro.size();
    Map<Integer, Object> misfits =
        Map.of(
            0,
            "half a pair \ud83d",
            1,
            1.5,
            2,
            Double.NaN,
            3,
            new BigDecimal("1.005"),
            5,
            LocalDate.of(10_000, 1, 1),
            7,
            Instant.ofEpochSecond(0, 1));
    misfits.forEach((index, value) ->
        assertThatThrownBy(() -> Values.write(FIELDS.get(index), value, avro))
            .isInstanceOf(ValueException.class));
    assertThatThrownBy(() -> Values.write(FIELDS.get(3), new BigDecimal("1e2147483647"), avro))
        .hasMessageContaining("before the point");
    assertThatThrownBy(() -> Values.write(FIELDS.getFirst(), null, avro))
        .hasMessageContaining("expected a value");
    assertThat(avro.size()).isEqualTo(size);
  }

  @Test
  void valuesInAFeedFileAreCanonicalOrElseInTheFieldsSpelling() {
    Field american = field("type: date, format: '%m.%d.%Y'");
    assertThat(Values.parse(american, "2026-03-04")).isEqualTo(LocalDate.of(2026, 3, 4));
    assertThat(Values.parse(american, "03.04.2026")).isEqualTo(LocalDate.of(2026, 3, 4));
    assertThat(Values.parse(field("type: integer, groupChar: '.', decimalChar: ','"), "1.000"))
        .isEqualTo(1000L);
    Field german = field("type: number, decimalChar: ','");
    assertThat(Values.parse(german, "0.5")).isEqualTo(Values.parse(german, "0,5"));
  }
}
