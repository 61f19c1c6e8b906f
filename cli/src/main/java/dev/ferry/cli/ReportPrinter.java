package dev.ferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ferry.json.Json;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --json} option, and reports in either form. */
final class ReportPrinter {
  private static final int DIAGNOSTICS_SHOWN = 20;

  @Option(names = "--json", description = "Print reports as JSON, one per line.")
  private boolean json;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  boolean isJson() {
    return json;
  }

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  /** Prints the report, and returns the exit status that goes with it. */
  int print(Report report) {
    return print(report, DIAGNOSTICS_SHOWN);
  }

  int print(Report report, int diagnosticsShown) {
    if (json) {
      printJson(report);
    } else {
      lines(report, diagnosticsShown).stream().map(Terminal::plain).forEach(out()::println);
    }
    return ExitCodes.of(report);
  }

  void printJson(Object value) {
    out().println(new String(Json.write(value), UTF_8));
  }

  private static List<String> lines(Report report, int diagnosticsShown) {
    List<String> lines = new ArrayList<>();
    lines.add(report.status() + ": " + subject(report) + ": " + summary(report));
    List<Diagnostic> shown = report.diagnostics().stream().limit(diagnosticsShown).toList();
    shown.forEach(diagnostic -> lines.add(diagnostic.describe(report.feed())));
    if (shown.size() < report.diagnosticCount()) {
      lines.add("faults in all: " + counts(report));
    }
    report.notes().forEach(note -> lines.add("note: " + note));
    return lines;
  }

  private static String subject(Report report) {
    String feed = report.feed().isEmpty() ? "events" : report.feed();
    return report.run().isEmpty() || report.status() == Status.VALID
        ? feed
        : feed + ", run " + report.run();
  }

  private static String summary(Report report) {
    String rows = Terminal.count(report.rows(), "row");
    return switch (report.status()) {
      case ACCEPTED ->
          rows
              + " published"
              + (report.supersedes() == null ? "" : " in place of run " + report.supersedes());
      case VALID -> rows + ", nothing published";
      case DUPLICATE -> "already accepted as run " + report.duplicateOf() + ", nothing published";
      case REJECTED -> Terminal.count(report.diagnosticCount(), "fault") + ", nothing published";
      case RETRACTED -> String.valueOf(report.reason());
      case OPEN -> rows + " so far, waiting for " + String.join("; ", report.waitingFor());
      case FAILED -> "an alert, which changes no outcome";
    };
  }

  /** Such as {@code 3 type in price, 1 required in title}. */
  static String counts(Report report) {
    return report.counts().stream()
        .limit(10)
        .map(count ->
            String.format(Locale.ROOT, "%,d %s", count.count(), count.code())
                + (count.rule() == null ? "" : " " + count.rule())
                + (count.field() == null ? "" : " in " + count.field()))
        .collect(joining(", ", "", report.counts().size() > 10 ? ", and more" : ""));
  }
}
