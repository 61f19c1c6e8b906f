package dev.ferry.validator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Findings;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.Limits;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportSizeTest {
  private static final String LONG_NAME = "語".repeat(290);

  @Test
  void tooManyKindsOfFaultAreCountedByCodeAlone() {
    List<Count> counts =
        IntStream.range(0, 9000)
            .mapToObj(i -> new Count(Code.UNKNOWN_COLUMN, LONG_NAME + i, null, 2))
            .toList();

    Report report =
        ReportSize.fit(
            Report.builder("f", "r", "1", Status.REJECTED)
                .findings(new Findings(counts, List.of()))
                .build());

    assertThat(report.counts()).containsExactly(new Count(Code.UNKNOWN_COLUMN, null, null, 18_000));
  }

  @Test
  void aRunWhosePartsCannotBeListedIsRejected() {
    List<Part> parts =
        Collections.nCopies(
            Limits.PARTS, new Part("\u0001".repeat(300), null, 1, null, null, null));

    Report report =
        ReportSize.fit(Report.builder("f", "r", "1", Status.VALID).parts(parts).build());

    assertThat(report.status()).isEqualTo(Status.REJECTED);
    assertThat(report.toJson().length).isLessThan(Limits.REPORT_BYTES);
  }
}
