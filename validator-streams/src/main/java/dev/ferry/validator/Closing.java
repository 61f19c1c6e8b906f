package dev.ferry.validator;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.FindingsCollector;
import dev.ferry.report.Report;
import dev.ferry.validator.keys.KeyChecks;
import dev.ferry.validator.keys.KeyPlan;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.Seal;
import dev.ferry.wire.Submission;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The work between a window's closing and its verdict, a bounded step at a time. */
final class Closing {
  private static final Set<Code> SPOIL_VALUES =
      Set.of(
          Code.TYPE,
          Code.REQUIRED,
          Code.MALFORMED,
          Code.MISSING_CELL,
          Code.EXTRA_CELL,
          Code.DUPLICATE_LABEL);

  private final Window window;
  private final Observer observer;
  private final List<PartState> parts;
  private final boolean conflicted;

  Closing(Window window, Observer observer) {
    this.window = window;
    this.observer = observer;
    parts = window.partsInOrder();
    conflicted = parts.stream().anyMatch(part -> part.conflictCount > 0);
  }

  /** Does one pass over the keys, or gives the verdict when none is left. */
  Optional<Verdict> step() {
    WindowState state = window.state;
    if (state.refusal == null && !conflicted) {
      boolean allWasRead = window.seal().orElseThrow().findings().total() == 0;
      KeyChecks checks =
          new KeyChecks(
              new KeyPlan(window.feed),
              window.keys(),
              parts.stream().map(p -> new KeyChecks.KeyedPart(p.id, p.table, p.name)).toList(),
              allWasRead);
      if (state.keyPassesDone < checks.passes()) {
        checkKeys(checks, state.keyPassesDone++);
      }
      if (state.keyPassesDone < checks.passes()) {
        return Optional.empty();
      }
    }
    Findings findings = findings();
    Report report = new Reporter(window).closed(findings);
    Submission submission = window.seal().map(Seal::submission).orElse(Submission.by(null));
    return Optional.of(
        new Verdict(report, state.id, state.listing != 0, state.alerted, submission));
  }

  private void checkKeys(KeyChecks checks, int pass) {
    Tally tally = new Tally();
    List<Diagnostic> shown = new ArrayList<>();
    checks.run(
        pass,
        (code, field, details) -> {
          boolean show = tally.add(code, field, null);
          if (show || observer.wantsEverything()) {
            Diagnostic fault = details.get();
            observer.fault(fault);
            if (show) {
              shown.add(fault);
            }
          }
        });
    window.keep(new Findings(tally.counts(), shown));
  }

  private Findings findings() {
    FindingsCollector all = new FindingsCollector(reportOrder());
    Findings refusal = window.state.refusal;
    boolean late = refusal != null && refusal.counts().getFirst().code() == Code.DEADLINE;
    if (refusal != null) {
      add(all, refusal);
    }
    if (late) {
      add(all, Findings.of(Shortfall.lacking(window)));
    }
    // What else was found then depends on what came first, and a report must not.
    if (refusal != null && !late) {
      return all.findings();
    } else if (conflicted) {
      parts.forEach(part -> all.add(part.conflicts()));
      return all.findings();
    }
    List<Count> counts = parts.stream().flatMap(part -> part.faults.counts().stream()).toList();
    counts.forEach(all::add);
    window.forEachKept(all::add);
    window.seal().ifPresent(seal -> add(all, seal.findings()));
    if (refusal == null) {
      boolean valuesUsable = counts.stream().map(Count::code).noneMatch(SPOIL_VALUES::contains);
      add(
          all,
          Findings.of(
              new ManifestChecks(window, window.seal().orElseThrow()).faults(valuesUsable)));
    }
    return all.findings();
  }

  private void add(FindingsCollector all, Findings findings) {
    all.add(findings);
    findings.diagnostics().forEach(observer::fault);
  }

  /** By part, row and field; what is about the whole run or a whole part comes first. */
  private Comparator<Diagnostic> reportOrder() {
    Map<String, Integer> ranks = new HashMap<>();
    window
        .seal()
        .ifPresent(seal -> seal.parts().forEach(p -> ranks.putIfAbsent(p.name(), ranks.size())));
    parts.forEach(part -> ranks.putIfAbsent(part.name, ranks.size()));
    return Comparator.<Diagnostic>comparingInt(
            fault -> fault.part() == null ? -1 : ranks.getOrDefault(fault.part(), ranks.size()))
        .thenComparingLong(fault -> requireNonNullElse(fault.row(), 0L))
        .thenComparingInt(this::fieldRank);
  }

  private int fieldRank(Diagnostic fault) {
    String field = fault.field();
    int index =
        field == null || fault.part() == null
            ? -1
            : window
                .part(fault.part())
                .map(p -> window.feed.table(p.table).indexOf(field))
                .orElse(-1);
    return index < 0 ? Integer.MAX_VALUE : index;
  }
}
