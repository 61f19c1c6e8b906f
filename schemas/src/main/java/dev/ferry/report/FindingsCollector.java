package dev.ferry.report;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Counts every fault and keeps the first of each kind, in whatever order they are found. */
public final class FindingsCollector {
  public static final int MAX_PER_KIND = 100;
  public static final int MAX_IN_ALL = 1000;

  private static final Comparator<@Nullable String> NAMES =
      Comparator.nullsFirst(Comparator.naturalOrder());
  private static final Comparator<Count> MOST_FIRST =
      Comparator.comparingLong(Count::count)
          .reversed()
          .thenComparing(Count::code)
          .thenComparing(Count::field, NAMES)
          .thenComparing(Count::rule, NAMES);

  private record Kind(Code code, @Nullable String field, @Nullable String rule) {}

  private record Found(Diagnostic diagnostic, long arrival) {}

  private final class Tally {
    final TreeSet<Found> first = new TreeSet<>(order);
    long count;
  }

  private final Comparator<Found> order;
  private final Map<Kind, Tally> tallies = new HashMap<>();
  private long arrivals;

  /** Diagnostics that tie in {@code order} keep the order in which they were added. */
  public FindingsCollector(Comparator<Diagnostic> order) {
    this.order = comparing(Found::diagnostic, order).thenComparingLong(Found::arrival);
  }

  public void add(Diagnostic diagnostic) {
    keep(diagnostic).count++;
  }

  /** Counts faults whose details are not needed. */
  public void add(Count count) {
    tally(new Kind(count.code(), count.field(), count.rule())).count += count.count();
  }

  public void add(Findings findings) {
    findings.counts().forEach(this::add);
    findings.diagnostics().forEach(this::keep);
  }

  public boolean isEmpty() {
    return tallies.isEmpty();
  }

  public Findings findings() {
    List<Count> counts = new ArrayList<>();
    tallies.forEach(
        (kind, tally) -> counts.add(new Count(kind.code, kind.field, kind.rule, tally.count)));
    counts.sort(MOST_FIRST);
    return new Findings(
        List.copyOf(counts),
        tallies.values().stream()
            .flatMap(tally -> tally.first.stream())
            .sorted(order)
            .limit(MAX_IN_ALL)
            .map(Found::diagnostic)
            .toList());
  }

  private Tally keep(Diagnostic diagnostic) {
    Tally tally = tally(new Kind(diagnostic.code(), diagnostic.field(), diagnostic.rule()));
    tally.first.add(new Found(diagnostic, arrivals++));
    if (tally.first.size() > MAX_PER_KIND) {
      tally.first.pollLast();
    }
    return tally;
  }

  private Tally tally(Kind kind) {
    return tallies.computeIfAbsent(kind, _ -> new Tally());
  }
}
