package dev.ferry.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.ReportWatcher;
import dev.ferry.cluster.Topics;
import dev.ferry.feeds.Feed;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import dev.ferry.report.Step;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Limits;
import dev.ferry.wire.Message;
import dev.ferry.wire.Message.Retraction;
import dev.ferry.wire.MessageCodec;
import dev.ferry.wire.Seal;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Sends runs into the pipeline and gives back their reports. Each send is a new attempt, with no
 * transaction, so that a killed sender blocks nobody. Thread-safe.
 */
public final class RunSender implements AutoCloseable {
  private final String topic;
  private final Clock clock;
  private final KafkaProducer<byte[], byte[]> producer;
  private final ReportWatcher reports;

  /** An attempt that is wholly in Kafka. */
  public record Sent(Attempt attempt, CompletableFuture<Report> report) {}

  /** Ends the read of an attempt that already has its outcome, such as one over capacity. */
  private static final class AlreadyAnswered extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public RunSender(Cluster cluster, Clock clock) {
    this.clock = clock;
    topic = cluster.topics().intake();
    reports = new ReportWatcher(cluster);
    producer =
        cluster.producer(
            Map.of(
                "batch.size",
                Limits.BATCH_BYTES,
                "max.block.ms",
                25_000,
                "delivery.timeout.ms",
                60_000));
  }

  /**
   * Reads the input and sends it, on the caller's thread.
   *
   * @throws KafkaException if a chunk could not be sent; the attempt then ends at its deadline
   */
  public Sent send(Feed feed, RunInput input) {
    Attempt attempt = Attempt.fresh(feed.name(), input.run());
    Envelope envelope = new Envelope(attempt, feed.version(), input.origin(), clock.instant());
    CompletableFuture<Report> report = reports.expect(attempt);
    AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    try {
      Seal seal =
          input.read(
              envelope,
              chunk -> {
                if (report.isDone()) {
                  throw new AlreadyAnswered();
                }
                throwIfSet(failure);
                var _ =
                    producer.send(
                        record(attempt, chunk), (sent, e) -> failure.compareAndSet(null, e));
              });
      Futures.await(producer.send(record(attempt, withinLimit(seal))));
      throwIfSet(failure);
    } catch (AlreadyAnswered _) {
      // The report says why the rest is not wanted.
    } catch (RuntimeException e) {
      report.cancel(false);
      throw e;
    }
    return new Sent(attempt, report);
  }

  /** Asks for an accepted run to be withdrawn. */
  public Sent retract(String feed, String run, String reason, @Nullable String submitter) {
    Attempt attempt = Attempt.fresh(feed, run);
    CompletableFuture<Report> report = reports.expect(attempt);
    Retraction retraction = new Retraction(attempt, reason, submitter, clock.instant());
    try {
      Futures.await(producer.send(record(attempt, retraction)));
    } catch (RuntimeException e) {
      report.cancel(false);
      throw e;
    }
    return new Sent(attempt, report);
  }

  private ProducerRecord<byte[], byte[]> record(Attempt attempt, Message message) {
    int partition = Topics.partitionOf(attempt.feed(), producer.partitionsFor(topic).size());
    byte[] key = attempt.feed().getBytes(UTF_8);
    return new ProducerRecord<>(topic, partition, key, MessageCodec.encode(message));
  }

  private static Seal withinLimit(Seal seal) {
    String message =
        "the run's list of parts is too large to send; use fewer files or shorter names";
    return MessageCodec.encode(seal).length <= Limits.REPORT_BYTES
        ? seal
        : Seal.failed(
            seal.envelope(),
            List.of(Diagnostic.of(Step.INTAKE, Code.CAPACITY, message)),
            seal.submission());
  }

  private static void throwIfSet(AtomicReference<@Nullable Exception> failure) {
    Exception cause = failure.get();
    if (cause != null) {
      throw new KafkaException("could not send the run: " + cause.getMessage(), cause);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
    reports.close();
  }
}
