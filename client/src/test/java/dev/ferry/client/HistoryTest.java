package dev.ferry.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.report.Mode;
import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryTest {
  private final List<Change> changes = new ArrayList<>();
  private Mode mode = Mode.APPEND;

  @Test
  void aCorrectionStandsWhereTheSupersededRunStood() {
    accept("mon", null);
    accept("tue", null);
    accept("wed", null);
    accept("tue-2", "tue");
    accept("tue-3", "tue-2");

    assertThat(History.of(changes).current())
        .map(Report::run)
        .containsExactly("mon", "tue-3", "wed");
    assertThat(History.of(changes).sequence()).isEqualTo(5);
  }

  @Test
  void retractingACorrectionDoesNotBringBackWhatItCorrected() {
    accept("mon", null);
    accept("tue", null);
    accept("mon-2", "mon");
    retract("mon-2");

    assertThat(History.of(changes).runs()).map(Report::run).containsExactly("tue");
  }

  @Test
  void aReplaceFeedIsItsLastRunThatCounts() {
    mode = Mode.REPLACE;
    accept("mon", null);
    accept("tue", null);
    accept("mon-2", "mon");
    assertThat(History.of(changes).current()).map(Report::run).containsExactly("tue");

    retract("tue");
    assertThat(History.of(changes).current()).map(Report::run).containsExactly("mon-2");

    retract("mon-2");
    assertThat(History.of(changes).current()).isEmpty();
  }

  @Test
  void refusesChangesThatDoNotStartAtTheBeginning() {
    accept("tue-2", "tue");

    assertThatThrownBy(() -> History.of(changes)).hasMessageContaining("run tue is withdrawn");
  }

  private void accept(String run, String supersedes) {
    add(Report.builder("orders", run, "1", Status.ACCEPTED).mode(mode).supersedes(supersedes));
  }

  private void retract(String run) {
    add(Report.builder("orders", run, "1", Status.RETRACTED));
  }

  private void add(ReportBuilder report) {
    changes.add(Change.of(report.sequence(changes.size() + 1L).build()).orElseThrow());
  }
}
