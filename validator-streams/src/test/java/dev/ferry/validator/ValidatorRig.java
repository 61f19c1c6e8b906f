package dev.ferry.validator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.bytes.ByteWriter;
import dev.ferry.cluster.Topics;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.feeds.Field;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.feeds.values.Values;
import dev.ferry.report.Findings;
import dev.ferry.report.Origin;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.ControlTotal;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Message;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.Message.Watermark;
import dev.ferry.wire.MessageCodec;
import dev.ferry.wire.Rows;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import dev.ferry.wire.TypedChunk;
import dev.ferry.wire.TypedRows;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.TopologyTestDriver;

/** The validator's real topology with no broker, and a short way to write what it is sent. */
final class ValidatorRig implements AutoCloseable {
  static final Instant START = Instant.parse("2026-02-11T05:00:00Z");

  private final Feed feed;
  private final TopologyTestDriver driver;
  private final TestInputTopic<byte[], byte[]> input;
  private final TestOutputTopic<byte[], byte[]> output;
  private Instant now = START;

  ValidatorRig(String definition) {
    feed = FeedLoader.parse(definition, "feed.yaml");
    Topics topics = new Topics("test");
    driver =
        new TopologyTestDriver(
            ValidatorStage.topology(
                topics, FeedVersions.of(feed), 1, Clock.fixed(START, ZoneOffset.UTC)));
    input =
        driver.createInputTopic(
            topics.normalized(), new ByteArraySerializer(), new ByteArraySerializer());
    output =
        driver.createOutputTopic(
            topics.validated(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** Sends rows of a table as events from this position on; the part has the table's name. */
  void rows(String run, String table, long position, List<List<Object>> values) {
    List<Field> fields = feed.table(table).fields();
    ByteWriter rows = new ByteWriter(64);
    ByteWriter avro = new ByteWriter(64);
    for (List<Object> row : values) {
      avro.clear();
      for (int i = 0; i < fields.size(); i++) {
        Field field = fields.get(i);
        Values.write(
            field, row.get(i) == null ? null : Values.parse(field, row.get(i).toString()), avro);
      }
      TypedRows.write(rows, position, position++, 0, row.hashCode() | 1L << 40, List.of(), avro);
    }
    send(
        new TypedChunk(
            envelope(run), table, partOf(table), List.of(), Rows.copyOf(rows, values.size())));
  }

  void manifest(String run, Map<String, Integer> rowsByTable, ControlTotal... totals) {
    List<Part> parts = new ArrayList<>();
    new TreeMap<>(rowsByTable)
        .forEach((table, rows) -> parts.add(new Part(partOf(table), null, rows, null, null, null)));
    send(
        new Seal(
            envelope(run),
            parts,
            List.of(totals),
            null,
            Findings.NONE,
            List.of(),
            Submission.by(null)));
  }

  /** What is sent from now on was appended at this time. */
  void at(Duration sinceStart) {
    now = START.plus(sinceStart);
  }

  void watermark(Duration sinceStart) {
    at(sinceStart);
    send(new Watermark(0, 1, now));
  }

  /** The reports since the last call, once the work in the background is done. */
  List<Report> reports() {
    for (int slice = 0; slice < 20; slice++) {
      driver.advanceWallClockTime(Duration.ofSeconds(1));
    }
    return output.readValuesToList().stream()
        .map(MessageCodec::decode)
        .flatMap(message ->
            message instanceof Verdict verdict ? Stream.of(verdict.report()) : Stream.empty())
        .toList();
  }

  Report report() {
    List<Report> reports = reports();
    assertThat(reports).hasSize(1);
    return reports.getFirst();
  }

  private static String partOf(String table) {
    return table.isEmpty() ? "events" : table;
  }

  private Envelope envelope(String run) {
    return new Envelope(new Attempt(feed.name(), run, "1"), feed.version(), Origin.EVENTS, now);
  }

  private void send(Message message) {
    input.pipeInput(MessageCodec.encode(message));
  }

  @Override
  public void close() {
    driver.close();
  }
}
