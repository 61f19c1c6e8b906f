package dev.ferry.console.index;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.report.Code;
import dev.ferry.report.Status;
import java.util.EnumMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One feed's outcomes, as the ledger has them. */
final class FeedHistory {
  private static final int RECENT = 30;

  final NavigableMap<ReportId, Summary> outcomes = new TreeMap<>();

  private final Map<Status, Long> runs = new EnumMap<>(Status.class);
  private final Map<Status, Long> rows = new EnumMap<>(Status.class);
  private @Nullable Summary lastAccepted;
  private boolean late;
  private long sequence;

  /** In the ledger's order. */
  void add(Summary outcome) {
    outcomes.put(outcome.id(), outcome);
    runs.merge(outcome.status(), 1L, Long::sum);
    rows.merge(outcome.status(), outcome.rows(), Long::sum);
    sequence = requireNonNullElse(outcome.sequence(), sequence);
    late |= outcome.has(Code.RUN_MISSING);
    if (outcome.status() == Status.ACCEPTED) {
      lastAccepted = outcome;
    }
    if (outcome.status() == Status.ACCEPTED || outcome.status() == Status.DUPLICATE) {
      late = false;
    }
  }

  FeedState state(int openRuns) {
    return new FeedState(
        outcomes.values().stream().limit(RECENT).toList(),
        lastAccepted,
        late,
        sequence,
        openRuns,
        Map.copyOf(runs),
        Map.copyOf(rows));
  }
}
