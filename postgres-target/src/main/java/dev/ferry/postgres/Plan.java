package dev.ferry.postgres;

import dev.ferry.client.Change;
import dev.ferry.client.History;
import dev.ferry.report.Mode;
import dev.ferry.report.Report;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What brings a table from one point in its feed's history to a later one.
 *
 * @param rebuild the table is to be made from {@code added} alone
 * @param withdrawn the IDs of runs whose rows go
 * @param added the runs whose rows come, in the order of the history
 */
record Plan(boolean rebuild, List<String> withdrawn, List<Report> added) {

  /**
   * How many of the waiting changes the next transaction takes. That is one, unless its run is
   * already withdrawn or replaced: such a run is never loaded, so one that the database refused
   * stops holding the target as soon as it is corrected.
   */
  static int nextStep(Mode mode, List<Change> waiting) {
    if (mode == Mode.REPLACE) {
      return waiting.size();
    }
    int taken = 0;
    Set<String> runs = new HashSet<>();
    for (int i = 0; i < waiting.size(); i++) {
      if (i == 0 || waiting.get(i).withdrawnRun().filter(runs::contains).isPresent()) {
        waiting.subList(taken, i + 1).forEach(change -> runs.add(change.report().run()));
        taken = i + 1;
      }
    }
    return taken;
  }

  /** The plan for a table that has the changes up to {@code from}, to have those to {@code to}. */
  static Plan between(Mode mode, AcceptedRuns runs, long from, long to) {
    List<Change> step = runs.after(from).subList(0, (int) (to - from));
    if (step.stream().allMatch(Change.Acceptance.class::isInstance)) {
      return adding(mode, History.of(step).current());
    }
    List<Change> all = runs.after(0);
    return between(
        mode,
        History.of(all.subList(0, (int) from)).current(),
        History.of(all.subList(0, (int) to)).current());
  }

  static Plan rebuildFrom(List<Report> runs) {
    return new Plan(true, List.of(), runs);
  }

  private static Plan between(Mode mode, List<Report> before, List<Report> after) {
    if (after.size() >= before.size() && after.subList(0, before.size()).equals(before)) {
      return adding(mode, after.subList(before.size(), after.size()));
    }
    // An upsert has overwritten rows that count again once it is withdrawn.
    return mode == Mode.APPEND
        ? new Plan(
            false,
            without(before, after).stream().map(Report::run).toList(),
            without(after, before))
        : rebuildFrom(after);
  }

  private static Plan adding(Mode mode, List<Report> runs) {
    return new Plan(mode == Mode.REPLACE && !runs.isEmpty(), List.of(), runs);
  }

  private static List<Report> without(List<Report> runs, List<Report> others) {
    Set<Report> excluded = new HashSet<>(others);
    return runs.stream().filter(run -> !excluded.contains(run)).toList();
  }
}
