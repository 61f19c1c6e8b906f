package dev.ferry.report;

import java.util.List;

/** Exact counts of some faults, and the details of the first few. */
public record Findings(List<Count> counts, List<Diagnostic> diagnostics) {
  public static final Findings NONE = new Findings(List.of(), List.of());

  /** Counts the faults and keeps the first, in the order given. */
  public static Findings of(List<Diagnostic> diagnostics) {
    FindingsCollector collector = new FindingsCollector((unusedA, unusedB) -> 0);
    diagnostics.forEach(collector::add);
    return collector.findings();
  }

  public static Findings of(Diagnostic diagnostic) {
    return of(List.of(diagnostic));
  }

  public long total() {
    return counts.stream().mapToLong(Count::count).sum();
  }
}
