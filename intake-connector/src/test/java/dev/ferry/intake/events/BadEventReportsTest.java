package dev.ferry.intake.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.Attempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class BadEventReportsTest {
  private static final Instant START = Instant.EPOCH;
  private static final Attempt NOISY = new Attempt("orders", "noisy", "1");

  private final BadEventReports reports = fresh();

  @Test
  void namesTheTopicPartitionAndOffset() {
    reports.refuse(new Arrival(3, 17, 5), NOISY, new BadEvent("it is odd"));

    Report report = reports.take(START).getFirst();

    assertThat(report.status()).isEqualTo(Status.FAILED);
    assertThat(report.owner()).isEqualTo("purchasing");
    assertThat(report.diagnostics().getFirst().describe(report.feed()))
        .isEqualTo("orders: ferry.events, partition 3, offset 17: it is odd [bad-event]");
  }

  @Test
  void aFloodIsCountedExactlyInFewReportsAndHidesNoOtherRun() {
    List<Report> sent = flood(1000, offset -> NOISY);
    reports.refuse(new Arrival(0, 1000, 0), new Attempt("orders", "quiet", "1"), new BadEvent("x"));
    sent.addAll(reports.take(START.plus(BadEventReports.PERIOD)));

    assertThat(sent)
        .hasSize(BadEventReports.MAX_PER_ATTEMPT + 2)
        .extracting(Report::run)
        .contains("quiet");
    assertThat(sent.stream().mapToLong(Report::diagnosticCount).sum()).isEqualTo(1001);
  }

  @Test
  void thePartitionsNextOwnerReportsWhatWasStillUncounted() {
    List<Report> sent = flood(1000, offset -> new Attempt("orders", "r" + offset, "1"));
    BadEventReports next = fresh();
    next.resume(0, reports.metadata(0));
    reports.release(0);

    assertThat(sent).hasSize(BadEventReports.MAX_PER_PERIOD);
    assertThat(reports.take(START.plus(BadEventReports.PERIOD))).isEmpty();
    Report sum = next.take(START.plus(BadEventReports.PERIOD)).getFirst();
    assertThat(sum.diagnosticCount()).isEqualTo(950);
    assertThat(sum.diagnostics().getFirst().message()).contains("offsets 50 to 999: 950 more");
    assertThat(next.metadata(0)).isEmpty();
  }

  private List<Report> flood(int polls, IntFunction<Attempt> attempts) {
    List<Report> sent = new ArrayList<>();
    for (int offset = 0; offset < polls; offset++) {
      reports.refuse(new Arrival(0, offset, 0), attempts.apply(offset), new BadEvent("x"));
      sent.addAll(reports.take(START));
    }
    return sent;
  }

  private static BadEventReports fresh() {
    return new BadEventReports("ferry.events", feed -> "purchasing", START);
  }
}
