package dev.ferry.writer.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ferry.json.Json;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.state.Store;
import dev.ferry.wire.Attempt;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An index of one partition of the ledger, which reading that partition again rebuilds. */
public final class Ledger {

  /**
   * How far a feed has come.
   *
   * @param answeredTo the offset after that of its last answered verdict
   */
  private record Head(long sequence, long answeredTo, @Nullable String cursor) {}

  private final Store store;

  public Ledger(Store store) {
    this.store = store;
  }

  /** Takes in the next report, both when it is written and when the index is rebuilt. */
  public void record(Report report, long verdictOffset) {
    String feed = report.feed();
    Head head = head(feed);
    store.write(
        "head/" + feed,
        new Head(
            requireNonNullElse(report.sequence(), head.sequence),
            verdictOffset + 1,
            report.cursor() != null ? report.cursor() : head.cursor));
    Attempt attempt = new Attempt(feed, report.run(), report.attempt());
    if (firstOutcome(attempt).isEmpty()) {
      store.write("attempt/" + attempt.key(), report.status());
    }
    if (report.status() == Status.ACCEPTED) {
      accept(report);
    } else if (report.status() == Status.RETRACTED) {
      withdraw(feed, report.run(), "was retracted");
    }
  }

  /** Whether the verdict at this offset is one that a restart has read a second time. */
  public boolean hasAnswered(String feed, long verdictOffset) {
    return verdictOffset < head(feed).answeredTo;
  }

  long nextSequence(String feed) {
    return head(feed).sequence + 1;
  }

  @Nullable String cursor(String feed) {
    return head(feed).cursor;
  }

  Optional<Status> firstOutcome(Attempt attempt) {
    return store.read("attempt/" + attempt.key(), Status.class);
  }

  Optional<AcceptedRun> run(String feed, String run) {
    return store.read(runKey(feed, run), AcceptedRun.class);
  }

  /** The last run that was accepted with this content. */
  Optional<AcceptedRun> withContent(String feed, String digest) {
    return store.read(contentKey(feed, digest), String.class).flatMap(run -> run(feed, run));
  }

  /** The last run of the feed's corrected history. */
  Optional<AcceptedRun> latest(String feed) {
    String prefix = historyPrefix(feed);
    return store.range(prefix, Store.after(prefix), 1).stream()
        .findFirst()
        .flatMap(entry -> run(feed, Json.read(entry.value(), String.class)));
  }

  private void accept(Report report) {
    String feed = report.feed();
    Optional<AcceptedRun> replaced =
        Optional.ofNullable(report.supersedes())
            .map(run -> withdraw(feed, run, "was superseded by run " + report.run()));
    Instant arrival = replaced.map(AcceptedRun::asOf).orElse(requireNonNull(report.receivedAt()));
    AcceptedRun run =
        new AcceptedRun(
            report.run(),
            requireNonNull(report.digest()),
            report.rows(),
            replaced.map(AcceptedRun::place).orElse(requireNonNull(report.sequence())),
            requireNonNullElse(report.asOf(), arrival),
            report.supersedes(),
            null);
    store.write(runKey(feed, run.run()), run);
    store.write(contentKey(feed, run.digest()), run.run());
    store.write(historyKey(feed, run), run.run());
  }

  private AcceptedRun withdraw(String feed, String id, String how) {
    AcceptedRun run = run(feed, id).orElseThrow();
    store.write(runKey(feed, id), run.withdrawn(how));
    store.delete(historyKey(feed, run));
    return run;
  }

  private Head head(String feed) {
    return store.read("head/" + feed, Head.class).orElse(new Head(0, 0, null));
  }

  private static String runKey(String feed, String run) {
    return "run/" + feed + "/" + run;
  }

  private static String contentKey(String feed, String digest) {
    return "content/" + feed + "/" + digest;
  }

  private static String historyPrefix(String feed) {
    return "history/" + feed + "/";
  }

  /** Sorts the latest run first. */
  private static String historyKey(String feed, AcceptedRun run) {
    return historyPrefix(feed) + Store.sortable(Long.MAX_VALUE - run.place());
  }
}
