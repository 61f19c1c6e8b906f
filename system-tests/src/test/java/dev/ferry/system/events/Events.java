package dev.ferry.system.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.client.Change;
import dev.ferry.client.RunReader;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.ReportWatcher;
import dev.ferry.report.Report;
import dev.ferry.system.TestPipeline;
import dev.ferry.wire.Attempt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A plain producer of events, which spreads them over the partitions of the events topic. */
final class Events implements AutoCloseable {
  private final TestPipeline pipeline;
  private final KafkaProducer<byte[], byte[]> producer;
  private final ReportWatcher reports;
  private int sent;

  Events(TestPipeline pipeline) {
    this.pipeline = pipeline;
    producer = pipeline.cluster().producer(Map.of("linger.ms", 5));
    reports = new ReportWatcher(pipeline.cluster());
  }

  /** An event; in {@code rest}, single quotes stand for double ones. */
  static byte[] event(Attempt attempt, String rest) {
    return "{'feed':'%s','run':'%s','attempt':%s,%s}"
        .formatted(attempt.feed(), attempt.run(), attempt.id(), rest)
        .replace('\'', '"')
        .getBytes(UTF_8);
  }

  static String row(int seq, Object id) {
    return "'seq':" + seq + ",'row':{'id':'" + id + "'}";
  }

  static String manifest(int rows) {
    return "'manifest':{'rows':" + rows + "}";
  }

  void send(Attempt attempt, String... events) {
    send(Arrays.stream(events).map(rest -> event(attempt, rest)).toList());
  }

  void send(List<byte[]> values) {
    values.stream()
        .map(value -> producer.send(record(sent++ % TestPipeline.PARTITIONS, value)))
        .toList()
        .forEach(Futures::await);
  }

  void sendTo(int partition, byte[] value) {
    Futures.await(producer.send(record(partition, value)));
  }

  ProducerRecord<byte[], byte[]> record(int partition, byte[] value) {
    return new ProducerRecord<>(pipeline.topics().events(), partition, null, value);
  }

  /** Sends the events to one partition, so in this order, and waits for the next report. */
  Report answerTo(Attempt attempt, String... events) {
    CompletableFuture<Report> report = reports.expect(attempt);
    Arrays.stream(events).forEach(rest -> sendTo(0, event(attempt, rest)));
    return await(report);
  }

  static Report await(CompletableFuture<Report> report) {
    return report.orTimeout(TestPipeline.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
  }

  /** The {@code id} of each row that the feed has published, in order. */
  List<String> published(String feed) {
    List<String> ids = new ArrayList<>();
    try (RunReader reader = new RunReader(pipeline.cluster(), pipeline.registry(), feed)) {
      for (Change change : reader.available()) {
        reader.rows(change.report()).forEach(row -> ids.add(row.values().get("id").toString()));
      }
    }
    return ids;
  }

  @Override
  public void close() {
    producer.close();
    reports.close();
  }
}
