package dev.ferry.console.api;

import dev.ferry.intake.errors.ErrorsCsv;
import dev.ferry.report.Report;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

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
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ErrorsCsv csv = new ErrorsCsv(bytes);
    report.diagnostics().forEach(csv::error);
    csv.flush();
    String name = (report.feed() + "-" + report.run()).replaceAll("[^\\w.-]+", "_");
    request
        .contentType("text/csv; charset=utf-8")
        .header("Content-Disposition", "attachment; filename=\"" + name + "-errors.csv\"")
        .result(bytes.toByteArray());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
