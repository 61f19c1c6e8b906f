package dev.ferry.intake.events;

import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.FindingsCollector;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import dev.ferry.wire.Attempt;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reports the events that cannot be used: one report for each attempt and poll, as long as the
 * period's allowance lasts, and then one sum for each partition at the period's end. Each event is
 * counted in exactly one report.
 */
final class BadEventReports implements EventBatch.Refusals {
  static final Duration PERIOD = Duration.ofSeconds(10);
  static final int MAX_PER_PERIOD = 50;

  /** Keeps one broken run from using up the allowance of the others. */
  static final int MAX_PER_ATTEMPT = 5;

  private static final Attempt NO_ATTEMPT = new Attempt("", "", "");

  private record Draft(Instant receivedAt, FindingsCollector findings) {}

  private final String topic;
  private final Function<String, @Nullable String> ownerOfFeed;
  private final Map<Attempt, Draft> drafts = new LinkedHashMap<>();
  private final Map<Attempt, Integer> reportsThisPeriod = new HashMap<>();
  private final Map<Integer, Tally> tallies = new TreeMap<>();
  private int allowance = MAX_PER_PERIOD;
  private Instant periodStart;

  BadEventReports(String topic, Function<String, @Nullable String> ownerOfFeed, Instant now) {
    this.topic = topic;
    this.ownerOfFeed = ownerOfFeed;
    periodStart = now;
  }

  @Override
  public void refuse(Arrival arrival, Attempt attempt, BadEvent why) {
    Draft draft = drafts.get(attempt);
    if (draft == null) {
      if (allowance == 0 || reportsThisPeriod.getOrDefault(attempt, 0) == MAX_PER_ATTEMPT) {
        tallies.merge(arrival.partition(), Tally.of(arrival.offset(), why), Tally::plus);
        return;
      }
      allowance--;
      reportsThisPeriod.merge(attempt, 1, Integer::sum);
      draft = new Draft(arrival.time(), new FindingsCollector((unusedA, unusedB) -> 0));
      drafts.put(attempt, draft);
    }
    String message =
        place(arrival.partition()) + ", offset " + arrival.offset() + ": " + why.getMessage();
    draft.findings.add(Diagnostic.of(Step.INTAKE, why.code(), message));
  }

  /** Removes the reports that are due. */
  List<Report> take(Instant now) {
    List<Report> due = new ArrayList<>();
    drafts.forEach((attempt, draft) ->
        due.add(
            report(attempt, draft.findings.findings(), now)
                .owner(ownerOfFeed.apply(attempt.feed()))
                .receivedAt(draft.receivedAt)
                .build()));
    drafts.clear();
    if (Duration.between(periodStart, now).abs().compareTo(PERIOD) >= 0) {
      tallies.forEach((partition, tally) ->
          due.add(report(NO_ATTEMPT, tally.findings(place(partition)), now).build()));
      tallies.clear();
      reportsThisPeriod.clear();
      allowance = MAX_PER_PERIOD;
      periodStart = now;
    }
    return due;
  }

  /** What to commit with the partition's offset. */
  String metadata(int partition) {
    Tally tally = tallies.get(partition);
    return tally == null ? "" : tally.toMetadata();
  }

  /** Takes over a partition, with the metadata of its committed offset. */
  void resume(int partition, String metadata) {
    Tally.fromMetadata(metadata).ifPresent(tally -> tallies.put(partition, tally));
  }

  /** Leaves a partition's count to its next owner. */
  void release(int partition) {
    tallies.remove(partition);
  }

  private String place(int partition) {
    return topic + ", partition " + partition;
  }

  private static ReportBuilder report(Attempt attempt, Findings findings, Instant now) {
    return attempt.report(Status.FAILED).origin(Origin.EVENTS).findings(findings).decidedAt(now);
  }
}
