package dev.ferry.validator;

import dev.ferry.report.Code;
import dev.ferry.report.Count;
import dev.ferry.report.Findings;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.wire.Limits;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Keeps a report within one record; a larger one could never be sent, and would block its feed. */
final class ReportSize {
  private static final int SURELY_FITS = 200;
  private static final int FEW = 100;

  private ReportSize() {}

  static Report fit(Report report) {
    if (fits(report)) {
      return report;
    }
    Map<Code, Long> byCode = new EnumMap<>(Code.class);
    report.counts().forEach(count -> byCode.merge(count.code(), count.count(), Long::sum));
    List<Count> counts =
        byCode.entrySet().stream()
            .map(it -> new Count(it.getKey(), null, null, it.getValue()))
            .toList();
    Report brief =
        report.toBuilder()
            .findings(new Findings(counts, report.diagnostics().stream().limit(FEW).toList()))
            .build();
    if (fits(brief)) {
      return brief;
    }
    String message = "the run's list of parts is too large to report; use fewer or shorter names";
    return report.toBuilder()
        .status(Status.REJECTED)
        .parts(List.of())
        .findings(Findings.of(Reception.overCapacity(message)))
        .build();
  }

  private static boolean fits(Report report) {
    int items = report.parts().size() + report.counts().size() + report.diagnostics().size();
    return items < SURELY_FITS || report.toJson().length <= Limits.REPORT_BYTES;
  }
}
