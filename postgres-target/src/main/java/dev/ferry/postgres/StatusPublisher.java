package dev.ferry.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ferry.cluster.Futures;
import dev.ferry.cluster.TargetStatuses;
import dev.ferry.cluster.Topics;
import dev.ferry.json.Json;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.report.TargetStatus;
import dev.ferry.report.TargetStatus.State;
import dev.ferry.stage.StageContext;
import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the rest of the pipeline how one target is doing. Thread-safe. */
final class StatusPublisher {
  /** How often a long load says that it is still going on. */
  static final Duration HEARTBEAT = Duration.ofSeconds(5);

  private static final Logger LOG = LoggerFactory.getLogger(StatusPublisher.class);

  private final StageContext context;
  private final Producer<byte[], byte[]> producer;
  private final String feed;
  private final String target;
  private long sequence;
  private long latest;
  private long alerted;
  private @Nullable String logged;
  private @Nullable Instant heartbeatDue;

  StatusPublisher(
      StageContext context,
      Producer<byte[], byte[]> producer,
      String feed,
      String target,
      TargetStatuses earlier) {
    this.context = context;
    this.producer = producer;
    this.feed = feed;
    this.target = target;
    sequence = earlier.of(feed, target).map(TargetStatus::sequence).orElse(0L);
    alerted = earlier.of(feed, target).map(TargetStatus::alerted).orElse(0L);
  }

  /** The database's position when it was last seen. */
  synchronized long sequence() {
    return sequence;
  }

  synchronized void attemptBegins(long latest) {
    this.latest = latest;
    heartbeatDue = context.clock().instant().plus(HEARTBEAT);
  }

  synchronized void reached(long position) {
    sequence = position;
    logged = position < latest ? logged : null;
    latest = Math.max(latest, position);
    alerted = position < alerted ? alerted : 0;
    publish(position < latest ? State.LOADING : State.CURRENT, null);
  }

  synchronized void failed(Failure failure) {
    String problem = failure.describe(feed);
    if (!problem.equals(logged)) {
      LOG.warn("{}", problem);
      logged = problem;
    }
    publish(failure.passing() ? State.RETRYING : State.HELD, problem);
  }

  /** Raises {@code target-failed} for the run, unless that was done before. */
  synchronized void alert(Report run, Diagnostic diagnostic) {
    long runSequence = requireNonNull(run.sequence());
    if (runSequence == alerted) {
      return;
    }
    Report alert =
        Report.builder(feed, run.run(), run.attempt(), Status.FAILED)
            .feedVersion(run.feedVersion())
            .owner(run.owner())
            .rows(run.rows())
            .parts(run.parts())
            .findings(Findings.of(diagnostic))
            .decidedAt(context.clock().instant())
            .build();
    int partition = Topics.partitionOf(feed, context.partitions());
    Futures.await(
        producer.send(
            new ProducerRecord<>(
                context.topics().rejected(), partition, feed.getBytes(UTF_8), alert.toJson())));
    alerted = runSequence;
  }

  synchronized void beatIfDue() {
    if (heartbeatDue != null && context.clock().instant().isAfter(heartbeatDue)) {
      publish(State.LOADING, null);
    }
  }

  private void publish(State state, @Nullable String problem) {
    Instant now = context.clock().instant();
    heartbeatDue = state == State.LOADING ? now.plus(HEARTBEAT) : null;
    TargetStatus status =
        new TargetStatus(feed, target, state, sequence, latest, problem, alerted, now);
    byte[] key = TargetStatus.key(feed, target).getBytes(UTF_8);
    var _ =
        producer.send(
            new ProducerRecord<>(context.topics().targets(), key, Json.write(status)),
            (sent, error) -> {
              if (error != null) {
                LOG.warn("Could not publish the status of target {} of {}", target, feed, error);
              }
            });
  }
}
