package dev.ferry.console.api;

import dev.ferry.intake.errors.ErrorsCsv;
import dev.ferry.report.Count;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import dev.ferry.report.Step;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The ways to answer with a report. */
enum ReportFormat {
  JSON,
  /** Its diagnostics, for the supplier. */
  CSV;

  static ReportFormat askedFor(Params params) {
    return params.choice("format", List.of(values())).orElse(JSON);
  }

  void answer(Context request, Report report) throws IOException {
    if (this == JSON) {
      request.json(report);
      return;
    }
    ErrorsCsv csv = new ErrorsCsv(csvBody(request, report));
    report.diagnostics().forEach(csv::error);
    report.counts().forEach(count -> leftOut(report, count).ifPresent(csv::error));
    csv.flush();
  }

  /** Begins a download that is named after the run. */
  static OutputStream csvBody(Context request, Report report) {
    String name = (report.feed() + "-" + report.run()).replaceAll("[^\\w.-]+", "_");
    return request
        .contentType("text/csv; charset=utf-8")
        .header("Content-Disposition", "attachment; filename=\"" + name + "-errors.csv\"")
        .outputStream();
  }

  /** Without this line, a supplier would take the faults that a report keeps for all of them. */
  private static Optional<Diagnostic> leftOut(Report report, Count kind) {
    long more =
        kind.count()
            - report.diagnostics().stream()
                .filter(fault ->
                    kind.equals(new Count(fault.code(), fault.field(), fault.rule(), kind.count())))
                .count();
    Diagnostic line =
        Diagnostic.of(
            Step.VALIDATE, kind.code(), "faults of this kind that are not listed: " + more);
    return more > 0
        ? Optional.of(line.inField(kind.field()).underRule(kind.rule()))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
