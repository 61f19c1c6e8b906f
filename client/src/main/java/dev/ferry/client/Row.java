package dev.ferry.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cluster.Topics;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** One published row. Nothing of it is decoded until it is asked for. */
public final class Row {
  private final ConsumerRecord<byte[], byte[]> record;
  private final String table;
  private final RowDecoder decoder;

  /**
   * Where a row came from.
   *
   * @param part its file's index in the {@link Report#parts() parts} of the run's report
   * @param row its number there, counted as a diagnostic would
   */
  public record Source(int part, long row) {}

  Row(ConsumerRecord<byte[], byte[]> record, String table, RowDecoder decoder) {
    this.record = record;
    this.table = table;
    this.decoder = decoder;
  }

  /** The table's name; empty in a feed of one table. */
  public String table() {
    return table;
  }

  /** The primary key as text, a JSON array if it has several fields; empty if there is no key. */
  public Optional<String> key() {
    return Optional.ofNullable(record.key()).map(key -> new String(key, UTF_8));
  }

  /**
   * The values, under their Avro names. Decimals are {@code BigDecimal}, dates {@code LocalDate},
   * times {@code LocalTime}, datetimes {@code Instant}, UUIDs {@code UUID} and strings a {@code
   * CharSequence}.
   */
  public GenericRecord values() {
    return decoder.decode(record.value());
  }

  /**
   * The schema that the row was written with. Each field's property {@code ferry.name} is its name
   * in the feed, and {@code ferry.type} its type there.
   */
  public Schema schema() {
    return decoder.schemaOf(record.value());
  }

  /** The row in Confluent wire format: Avro, from {@link WireFormat#PREFIX_BYTES}. Not a copy. */
  public byte[] bytes() {
    return record.value();
  }

  /** The file and row that this came from. */
  public Source source() {
    byte[] origin = origin();
    int rowColon = colonBefore(origin, origin.length);
    int partColon = colonBefore(origin, rowColon);
    return new Source(
        (int) number(origin, partColon + 1, rowColon), number(origin, rowColon + 1, origin.length));
  }

  boolean belongsTo(String run) {
    return new String(origin(), UTF_8).startsWith(run + ":");
  }

  private byte[] origin() {
    Header header = record.headers().lastHeader(Topics.ORIGIN_HEADER);
    return header == null ? new byte[0] : header.value();
  }

  // The header is read from its end, because a run ID may have colons in it.
  private static int colonBefore(byte[] text, int end) {
    int at = end - 1;
    while (text[at] != ':') {
      at--;
    }
    return at;
  }

  private static long number(byte[] digits, int from, int to) {
    long number = 0;
    for (int at = from; at < to; at++) {
      number = 10 * number + (digits[at] - '0');
    }
    return number;
  }
}
