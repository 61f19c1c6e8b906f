package dev.ferry.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.ReportWatcher;
import dev.ferry.wire.Attempt;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Sends runs to Ferry as events, and gives back their reports.
 *
 * <pre>{@code
 * try (FeedProducer producer = new FeedProducer(Cluster.at("kafka:9092"));
 *     OpenRun run = producer.open("orders", "2026-02-11")) {
 *   for (Order order : orders) {
 *     run.send(Map.of("order_id", order.id(), "unit_price", order.price()));
 *   }
 *   Report report = run.finish().get(5, TimeUnit.MINUTES);
 * }
 * }</pre>
 *
 * <p>Take the run ID from the data, such as its business date, and never from the clock: a program
 * that crashed can then simply send the run again, and it is published once.
 *
 * <p>A producer is thread-safe, and one serves any number of feeds and runs. Each {@link OpenRun}
 * belongs to one thread at a time. One feed's runs are judged in the order in which they finish.
 */
public final class FeedProducer implements AutoCloseable {
  private final String topic;
  private final ReportWatcher reports;
  private final KafkaProducer<byte[], byte[]> producer;

  /**
   * Connects to the pipeline. It writes to the events topic, and reads the ledger and the rejection
   * topic.
   *
   * @throws KafkaException if Kafka cannot be reached or the pipeline's topics do not exist
   */
  public FeedProducer(Cluster cluster) {
    topic = cluster.topics().events();
    reports = new ReportWatcher(cluster);
    try {
      producer = cluster.producer(Map.of("compression.type", "lz4"));
    } catch (RuntimeException e) {
      reports.close();
      throw e;
    }
  }

  /** Opens the first attempt at a run, as {@link #open(String, String, int)} does. */
  public OpenRun open(String feed, String run) {
    return open(feed, run, 1);
  }

  /**
   * Opens an attempt at a run. Nothing is sent yet.
   *
   * @param attempt keep it to send the same rows again after a crash; raise it after a rejection,
   *     or whenever the rows or their order may have changed
   * @throws IllegalArgumentException if a name is empty, too long or not printable
   */
  public OpenRun open(String feed, String run, int attempt) {
    Attempt id =
        new Attempt(
            OpenRun.checked("the feed's name", feed),
            OpenRun.checked("the run ID", run),
            Integer.toString(attempt));
    // One key keeps a feed's events in one partition, and so its runs in order.
    byte[] key = feed.getBytes(UTF_8);
    return new OpenRun(
        id, reports.expect(id), event -> producer.send(new ProducerRecord<>(topic, key, event)));
  }

  /**
   * Disconnects. Finished runs are safe in Kafka and will be judged, but the futures of those that
   * have no report yet fail.
   */
  @Override
  public void close() {
    try (reports) {
      producer.close(Duration.ofSeconds(5));
    }
  }
}
