package dev.ferry.console.index;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Target;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.report.TargetStatus;
import dev.ferry.wire.Attempt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Summaries of the ledger, the alerts and the open runs. Past its capacity it forgets the oldest
 * outcomes of the busiest feed, so a quiet feed keeps its history. Thread-safe.
 */
public final class RunIndex {
  private static final int CAPACITY = 250_000;

  /** Outcomes of files that are kept by attempt, for uploads that are about to be answered. */
  private static final int LATEST_FILES = 10_000;

  /** What a rejection's copy in the ledger has in common with its full one. */
  private record Rejection(String feed, String run, String attempt, long millis) {
    static Rejection of(Summary report) {
      return new Rejection(report.feed(), report.run(), report.attempt(), report.id().millis());
    }
  }

  private final int capacity;
  private final Map<String, FeedHistory> feeds = new HashMap<>();
  private final NavigableMap<ReportId, Summary> alerts = new TreeMap<>();
  private final LinkedHashMap<Rejection, ReportId> fullCopies = new LinkedHashMap<>();
  private final LinkedHashMap<String, Summary> latestFiles = new LinkedHashMap<>();
  private final OpenRuns open = new OpenRuns();
  private final Map<String, TargetStatus> targets = new HashMap<>();
  private int outcomeCount;

  public RunIndex() {
    this(CAPACITY);
  }

  RunIndex(int capacity) {
    this.capacity = capacity;
  }

  synchronized void addOutcome(ReportId id, Report report) {
    Summary outcome = Summary.of(id, report);
    feeds.computeIfAbsent(outcome.feed(), _ -> new FeedHistory()).add(outcome);
    // Only events can open an attempt again, and an upload may never have reached the open topic.
    if (report.origin() == Origin.FILE) {
      String key = OpenRuns.keyOf(report);
      open.remove(key);
      latestFiles.put(key, outcome);
      trim(latestFiles, LATEST_FILES);
    }
    if (++outcomeCount > capacity) {
      forgetSome();
    }
    notifyAll();
  }

  /** Takes a record of the rejection topic: an alert, or a rejection with its diagnostics. */
  synchronized void addRejection(ReportId id, Report report) {
    Summary summary = Summary.of(id, report);
    if (report.status() == Status.REJECTED) {
      fullCopies.put(Rejection.of(summary), id);
    } else {
      alerts.put(id, summary);
    }
    trim(fullCopies, capacity);
    if (alerts.size() > capacity / 10) {
      alerts.pollLastEntry();
    }
    notifyAll();
  }

  synchronized void addOpen(Report report) {
    open.put(report);
  }

  synchronized void removeOpen(String attemptKey) {
    open.remove(attemptKey);
  }

  synchronized void addTarget(TargetStatus status) {
    targets.put(TargetStatus.key(status.feed(), status.target()), status);
  }

  /** Lists an upload that has no outcome yet, as the pipeline does only after a while. */
  public synchronized void addUnanswered(Report report) {
    if (outcomeOf(report).isEmpty()) {
      open.putIfAbsent(report);
    }
  }

  /**
   * Waits until an upload's outcome, which its sender has seen, can be found here too, or time is
   * up.
   */
  public synchronized void awaitOutcome(Report report, Duration patience)
      throws InterruptedException {
    long end = System.nanoTime() + patience.toNanos();
    while (outcomeOf(report).filter(this::isWhole).isEmpty() && System.nanoTime() < end) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
  }

  /** Open runs first, then the newest first. */
  public synchronized List<Summary> list(Query query) {
    List<Summary> found = new ArrayList<>();
    for (NavigableMap<ReportId, Summary> shelf : shelves(query.feed())) {
      // Views of a tree count their entries before they stream them, so this loops.
      int taken = 0;
      for (Summary report :
          (query.after() == null ? shelf : shelf.tailMap(query.after(), false)).values()) {
        if (taken == query.limit()) {
          break;
        } else if (query.matches(report)) {
          found.add(report);
          taken++;
        }
      }
    }
    return found.stream().sorted(Comparator.comparing(Summary::id)).limit(query.limit()).toList();
  }

  public synchronized Optional<Summary> find(ReportId id) {
    return shelves(null).stream().map(shelf -> shelf.get(id)).filter(Objects::nonNull).findFirst();
  }

  public synchronized FeedState stateOf(String feed) {
    return feeds.getOrDefault(feed, new FeedHistory()).state(open.countOf(feed));
  }

  public synchronized List<TargetLag> targetsOf(Feed feed) {
    long latest = stateOf(feed.name()).sequence();
    return feed.targets().stream()
        .map(Target::name)
        .map(name -> TargetLag.of(name, latest, targets.get(TargetStatus.key(feed.name(), name))))
        .toList();
  }

  /** Newest first. */
  public synchronized List<Summary> alerts() {
    return List.copyOf(alerts.values());
  }

  /** Where a rejection's diagnostics are, if they have not expired. */
  synchronized Optional<ReportId> fullCopyOf(Summary report) {
    return Optional.ofNullable(fullCopies.get(Rejection.of(report)));
  }

  synchronized Optional<Report> openReport(Summary report) {
    return open.reportOf(new Attempt(report.feed(), report.run(), report.attempt()).key());
  }

  private boolean isWhole(Summary outcome) {
    return outcome.status() != Status.REJECTED || fullCopyOf(outcome).isPresent();
  }

  private Optional<Summary> outcomeOf(Report attempt) {
    return Optional.ofNullable(latestFiles.get(OpenRuns.keyOf(attempt)));
  }

  private static void trim(Map<?, ?> oldestFirst, int size) {
    if (oldestFirst.size() > size) {
      oldestFirst.remove(oldestFirst.keySet().iterator().next());
    }
  }

  private List<NavigableMap<ReportId, Summary>> shelves(@Nullable String feed) {
    List<NavigableMap<ReportId, Summary>> shelves = new ArrayList<>(List.of(open.listed, alerts));
    feeds.forEach((name, history) -> {
      if (feed == null || feed.equals(name)) {
        shelves.add(history.outcomes);
      }
    });
    return shelves;
  }

  private void forgetSome() {
    FeedHistory busiest =
        Collections.max(feeds.values(), Comparator.comparingInt(feed -> feed.outcomes.size()));
    for (int left = 1 + busiest.outcomes.size() / 100; left > 0; left--) {
      busiest.outcomes.pollLastEntry();
      outcomeCount--;
    }
  }
}
