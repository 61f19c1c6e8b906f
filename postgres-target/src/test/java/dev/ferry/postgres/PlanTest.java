package dev.ferry.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.client.Change;
import dev.ferry.report.Mode;
import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanTest {
  private final List<Change> waiting = new ArrayList<>();

  @Test
  void takesOneRunAtATime() {
    add("a", Status.ACCEPTED, null);
    add("b", Status.ACCEPTED, null);
    add("b", Status.RETRACTED, null);

    assertThat(Plan.nextStep(Mode.APPEND, waiting)).isEqualTo(1);
    assertThat(Plan.nextStep(Mode.APPEND, List.of())).isZero();
  }

  @Test
  void takesAWithdrawnRunTogetherWithWhatWithdrawsIt() {
    add("a", Status.ACCEPTED, null);
    add("b", Status.ACCEPTED, null);
    add("a2", Status.ACCEPTED, "a");
    add("b", Status.RETRACTED, null);
    add("c", Status.ACCEPTED, null);

    assertThat(Plan.nextStep(Mode.UPSERT, waiting)).isEqualTo(4);
    assertThat(Plan.nextStep(Mode.REPLACE, waiting)).isEqualTo(5);
  }

  private void add(String run, Status status, String supersedes) {
    ReportBuilder report = Report.builder("orders", run, "1", status).supersedes(supersedes);
    waiting.add(Change.of(report.sequence(waiting.size() + 1L).build()).orElseThrow());
  }
}
