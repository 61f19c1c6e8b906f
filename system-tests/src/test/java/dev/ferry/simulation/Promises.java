package dev.ferry.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.bytes.ByteReader;
import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.Attempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds what has been written so far against a simple model of the five promises. */
final class Promises {
  private record Run(String feed, String id) {}

  private final Outputs outputs;
  private final Map<Attempt, Plan> unanswered = new HashMap<>();
  private final Set<String> publishable = new HashSet<>();
  private final Map<Run, Plan> accepted = new HashMap<>();
  private final Map<String, Long> sequences = new HashMap<>();
  private final List<String> expectedRows = new ArrayList<>();
  private final Set<String> outcomes = new HashSet<>();
  private int sentChecked;
  private int committedChecked;
  private int reportsChecked;

  Promises(List<Plan> plans, Outputs outputs) {
    this.outputs = outputs;
    plans.forEach(plan -> unanswered.put(plan.attempt(), plan));
    plans.stream()
        .filter(Plan::isPublishable)
        .forEach(plan -> publishable.addAll(plan.published()));
  }

  /** A part with no rows is no content. */
  static List<List<Plan.Row>> content(Plan plan) {
    return plan.parts().stream().filter(rows -> !rows.isEmpty()).toList();
  }

  void check() {
    for (; sentChecked < outputs.sent.size(); sentChecked++) {
      String row = describe(outputs.sent.get(sentChecked));
      assertThat(publishable.contains(row)).as("%s, of a bad run, was sent", row).isTrue();
    }
    for (; reportsChecked < outputs.ledger.size(); reportsChecked++) {
      checkReport(outputs.ledger.get(reportsChecked).report());
    }
    assertThat(outputs.committed.size())
        .as("committed rows, which are whole runs")
        .isEqualTo(expectedRows.size());
    for (; committedChecked < expectedRows.size(); committedChecked++) {
      assertThat(describe(outputs.committed.get(committedChecked)))
          .isEqualTo(expectedRows.get(committedChecked));
    }
  }

  void checkAllAnswered() {
    assertThat(unanswered.keySet()).as("attempts with no outcome").isEmpty();
    assertThat(outputs.open).as("runs that are listed as open").isEmpty();
    assertThat(
            outputs.alerts.stream()
                .filter(alert -> alert.has(Code.LATE_EVENTS))
                .map(Promises::attemptOf))
        .as("late-events alerts")
        .doesNotHaveDuplicates();
    outputs.alerts.forEach(alert -> outcomes.add(alert.counts().getFirst().code().toString()));
  }

  Set<String> outcomes() {
    return outcomes;
  }

  private void checkReport(Report report) {
    Plan plan = unanswered.remove(attemptOf(report));
    assertThat(plan).as("the attempt of %s, which must have only one outcome", report).isNotNull();
    outcomes.add(report.status().toString());
    report.counts().forEach(count -> outcomes.add(count.code().toString()));
    Plan before = accepted.get(new Run(report.feed(), report.run()));
    if (plan.flaw() == Plan.Flaw.SHORT) {
      assertRejected(report, Code.DEADLINE);
    } else if (before != null
        && plan.flaw() == Plan.Flaw.NONE
        && content(before).equals(content(plan))) {
      assertThat(report.status()).as("%s", report).isEqualTo(Status.DUPLICATE);
    } else if (before != null) {
      assertRejected(report, Code.RUN_CONFLICT);
    } else if (plan.flaw() == Plan.Flaw.CONFLICTING) {
      assertRejected(report, Code.ROW_CONFLICT);
      assertThat(report.diagnosticCount()).isOne();
    } else if (!plan.faults().isEmpty()) {
      checkFaults(report, plan.faults());
    } else {
      assertThat(report.status()).as("%s", report).isEqualTo(Status.ACCEPTED);
      assertThat(report.sequence()).isEqualTo(sequences.merge(report.feed(), 1L, Long::sum));
      accepted.put(new Run(report.feed(), report.run()), plan);
      expectedRows.addAll(plan.published());
    }
  }

  private static void checkFaults(Report report, List<String> faults) {
    assertThat(report.status()).isEqualTo(Status.REJECTED);
    assertThat(report.diagnosticCount()).as("%s", report).isEqualTo(faults.size());
    Map<String, Integer> ofCode = new HashMap<>();
    List<String> shown =
        faults.stream()
            .filter(fault -> ofCode.merge(fault.split(" ")[2], 1, Integer::sum) <= 100)
            .toList();
    assertThat(report.diagnostics())
        .map(d -> d.part() + " " + d.row() + " " + d.code())
        .isEqualTo(shown);
  }

  private static void assertRejected(Report report, Code code) {
    assertThat(report.status()).as("%s", report).isEqualTo(Status.REJECTED);
    assertThat(report.counts()).map(Count::code).contains(code);
  }

  private static Attempt attemptOf(Report report) {
    return new Attempt(report.feed(), report.run(), report.attempt());
  }

  private static String describe(Outputs.Row row) {
    ByteReader avro = new ByteReader(row.avro());
    long id = avro.readLong();
    String amount = avro.readLong() == 0 ? "null" : Long.toString(avro.readLong());
    return String.join(" ", row.feed(), row.run(), row.part() + ":" + row.row(), id + "=" + amount);
  }
}
