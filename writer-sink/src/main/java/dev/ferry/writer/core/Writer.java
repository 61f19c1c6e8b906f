package dev.ferry.writer.core;

import dev.ferry.feeds.FeedVersions;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.OffsetRange;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import dev.ferry.wire.Message;
import dev.ferry.wire.Message.Retraction;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.StagedChunk;
import dev.ferry.writer.ledger.Judge;
import dev.ferry.writer.ledger.Ledger;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Answers one partition's verdicts in order. After any exception it must be thrown away: only the
 * ledger can say whether a failed commit took effect, so its successor starts by reading that.
 */
public final class Writer implements AutoCloseable {
  private static final int MAX_BATCH = 500;

  // Small runs share a transaction, but none is held up behind a large one.
  private static final long MAX_BATCH_ROWS = 50_000;

  /**
   * What a writer is made of, beside its place in the partition.
   *
   * @param cacheRoom a permit for each byte of staged rows that the process may keep in memory
   */
  public record Parts(
      Ledger ledger,
      FeedVersions feeds,
      StagingArea area,
      Transaction transaction,
      Duration transactionTimeout,
      Setbacks setbacks,
      Semaphore cacheRoom,
      Clock clock) {}

  private record Pending(long offset, String feed, Message message) {}

  private record Answer(long offset, Report report, Transaction.@Nullable Output output) {}

  private final Ledger ledger;
  private final Judge judge;
  private final StagingArea area;
  private final Preflight preflight;
  private final Transaction transaction;
  private final Setbacks setbacks;
  private final Clock clock;
  private final Staging staging;
  private final Deque<Pending> queue = new ArrayDeque<>();
  private final Map<String, Long> parkedFrom = new TreeMap<>();
  private final long alertsFrom;
  private Checkpoint committed;
  private long readTo;

  public Writer(Parts parts, Checkpoint start) {
    ledger = parts.ledger;
    judge = new Judge(ledger, parts.feeds);
    area = parts.area;
    preflight = new Preflight(area, parts.transactionTimeout);
    transaction = parts.transaction;
    setbacks = parts.setbacks;
    clock = parts.clock;
    staging = new Staging(parts.cacheRoom);
    committed = start;
    alertsFrom = start.seenTo();
    readTo = start.resumeAt();
  }

  /** Takes in the partition's next message. */
  public void read(long offset, Message message) {
    String feed = message.feed();
    if (message instanceof StagedChunk chunk) {
      staging.add(offset, chunk);
    } else if (feed != null) {
      queue.add(new Pending(offset, feed, message));
    }
    readTo = offset + 1;
  }

  /** Takes note that all below this offset has been read, or was a marker or aborted. */
  public void skipTo(long offset) {
    readTo = Math.max(readTo, offset);
  }

  /** Commits one transaction, if any verdict waits; returns whether one did. */
  public boolean answerSome() {
    if (queue.isEmpty()) {
      return false;
    }
    List<Pending> batch = nextBatch();
    List<Pending> hopeless = batch.stream().filter(this::parksItsFeed).toList();
    setbacks.begin(hopeless.isEmpty() ? batch.stream().map(Pending::offset).toList() : List.of());
    List<Answer> answers = new ArrayList<>();
    for (Pending pending : batch) {
      decide(pending).ifPresent(answers::add);
    }
    // Reports go last: each needs its rows' offsets, and readers take it to mean they are there.
    for (Answer answer : answers) {
      List<OffsetRange> ranges = answer.output == null ? List.of() : answer.output.ranges();
      Report report = answer.report.toBuilder().ranges(ranges).decidedAt(clock.instant()).build();
      transaction.answer(report, answer.offset);
    }
    committed = checkpoint();
    transaction.commit(committed);
    setbacks.succeed();
    hopeless.forEach(pending -> setbacks.alerted(pending.offset));
    return true;
  }

  /** The feeds that wait behind a run that could not be published. */
  public Set<String> parkedFeeds() {
    return Collections.unmodifiableSet(parkedFrom.keySet());
  }

  private List<Pending> nextBatch() {
    List<Pending> batch = new ArrayList<>(List.of(queue.remove()));
    long rows = rowsOf(batch.getFirst());
    boolean alone = setbacks.hasFailed(batch.getFirst().offset);
    while (!alone && !queue.isEmpty() && batch.size() < MAX_BATCH) {
      rows += rowsOf(queue.element());
      if (rows > MAX_BATCH_ROWS || setbacks.hasFailed(queue.element().offset)) {
        break;
      }
      batch.add(queue.remove());
    }
    return batch;
  }

  private static long rowsOf(Pending pending) {
    return pending.message instanceof Verdict verdict && verdict.report().status() == Status.VALID
        ? verdict.report().rows()
        : 0;
  }

  private boolean parksItsFeed(Pending pending) {
    return setbacks.hopeless(pending.offset).isPresent() && !parkedFrom.containsKey(pending.feed);
  }

  private Optional<Answer> decide(Pending pending) {
    boolean answered = ledger.hasAnswered(pending.feed, pending.offset);
    if (!answered && parksItsFeed(pending)) {
      park(pending);
    }
    if (pending.message instanceof Verdict verdict && verdict.report().status() == Status.FAILED) {
      if (setbacks.hopeless(pending.offset).isEmpty() && !judge.isFalseAlarm(verdict)) {
        alert(pending, verdict.report());
      }
      return Optional.empty();
    }
    if (parkedFrom.containsKey(pending.feed)) {
      return Optional.empty();
    }
    Optional<Answer> answer = Optional.empty();
    if (pending.message instanceof Retraction retraction && !answered) {
      answer = judge.decide(retraction).map(report -> new Answer(pending.offset, report, null));
    } else if (pending.message instanceof Verdict verdict) {
      answer = answered ? Optional.empty() : decide(pending, verdict);
      if (verdict.report().status() != Status.OPEN) {
        staging.release(verdict);
      }
    }
    answer.ifPresent(it -> ledger.record(it.report, it.offset));
    return answer;
  }

  private Optional<Answer> decide(Pending pending, Verdict verdict) {
    if (verdict.report().status() == Status.OPEN) {
      transaction.list(verdict.attempt(), verdict.report());
      return Optional.empty();
    }
    if (verdict.listed()) {
      transaction.list(verdict.attempt(), null);
    }
    List<List<Staging.Entry>> staged = staging.partsOf(verdict);
    Report report =
        judge.decide(verdict, () -> preflight.obstacle(verdict.report(), staged)).orElse(null);
    if (report == null) {
      return Optional.empty();
    } else if (report.status() == Status.FAILED) {
      alert(pending, report);
      return Optional.empty();
    }
    boolean accepted = report.status() == Status.ACCEPTED;
    return Optional.of(
        new Answer(pending.offset, report, accepted ? publish(report, staged) : null));
  }

  private Transaction.Output publish(Report report, List<List<Staging.Entry>> staged) {
    Transaction.Output output = transaction.outputFor(report);
    for (int part = 0; part < staged.size(); part++) {
      for (Staging.Entry entry : staged.get(part)) {
        output.send(entry.table(), area.rowsOf(entry), part);
      }
    }
    return output;
  }

  private void alert(Pending pending, Report alert) {
    if (pending.offset >= alertsFrom) {
      transaction.alert(alert.toBuilder().decidedAt(clock.instant()).build());
    }
  }

  private void park(Pending pending) {
    parkedFrom.put(pending.feed, pending.offset);
    if (pending.message instanceof Verdict verdict && !setbacks.isAlerted(pending.offset)) {
      String message =
          "publishing failed %s times (%s). The run is kept and tried again; the feed's later runs wait behind it"
              .formatted(Setbacks.TRIES, setbacks.hopeless(pending.offset).orElseThrow());
      transaction.alert(
          verdict
              .attempt()
              .report(Status.FAILED)
              .owner(verdict.report().owner())
              .findings(Findings.of(Diagnostic.of(Step.WRITE, Code.PUBLISH_FAILED, message)))
              .decidedAt(clock.instant())
              .build());
    }
  }

  /** Commits past messages that needed no answer, so that they can be deleted. */
  public void commitProgress() {
    if (queue.isEmpty() && !checkpoint().equals(committed)) {
      committed = checkpoint();
      transaction.commit(committed);
    }
  }

  @Override
  public void close() {
    staging.releaseAll();
  }

  private Checkpoint checkpoint() {
    long seenTo = queue.isEmpty() ? readTo : queue.element().offset;
    long resumeAt = Math.min(seenTo, staging.oldestOffset().orElse(seenTo));
    for (long parked : parkedFrom.values()) {
      resumeAt = Math.min(resumeAt, parked);
    }
    return new Checkpoint(resumeAt, Math.max(seenTo, alertsFrom));
  }
}
