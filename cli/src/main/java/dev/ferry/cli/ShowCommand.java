package dev.ferry.cli;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.feeds.Feed;
import dev.ferry.report.OffsetRange;
import dev.ferry.report.Part;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description =
        "Shows one run: each attempt with its files, times and faults, and the feed definition that judged it.")
final class ShowCommand implements Callable<Integer> {

  @Parameters(index = "0", paramLabel = "FEED", description = PipelineOptions.FEED_HELP)
  private String feed;

  @Parameters(index = "1", paramLabel = "RUN", description = "A run ID, as `ferry runs` lists it.")
  private String run;

  @Mixin private ReportPrinter printer;
  @Mixin private PipelineOptions options;

  @Override
  public Integer call() {
    FeedArgument wanted = FeedArgument.of(feed);
    try (Pipeline pipeline = options.connect()) {
      String name = pipeline.feed(wanted).name();
      List<Report> history = history(new Reports(pipeline.cluster(), name));
      if (history.isEmpty()) {
        throw CommandException.usage(
            "feed %s has no run %s; see `ferry runs %s`".formatted(name, run, name));
      }
      if (printer.isJson()) {
        history.stream().filter(report -> report.run().equals(run)).forEach(printer::print);
      } else {
        history.forEach(this::printInFull);
        judgedBy(history).map(pipeline.feeds()::version).ifPresent(this::printDefinition);
      }
    }
    return ExitCodes.OK;
  }

  /** The run's attempts and alerts, and the correction that replaced it. */
  private List<Report> history(Reports reports) {
    Predicate<Report> ofRun = report -> report.run().equals(run);
    List<Report> open = reports.open().stream().filter(ofRun).toList();
    List<Report> outcomes =
        reports.outcomes(
            ofRun.or(
                report -> report.status() == Status.ACCEPTED && run.equals(report.supersedes())),
            Integer.MAX_VALUE);
    List<Report> rejections = reports.rejections(ofRun);
    List<Report> history = new ArrayList<>();
    for (Report outcome : outcomes) {
      history.add(
          rejections.stream()
              .filter(full -> full.withoutDiagnostics().equals(outcome))
              .findFirst()
              .orElse(outcome));
    }
    rejections.stream().filter(report -> report.status() == Status.FAILED).forEach(history::add);
    history.addAll(open);
    return history;
  }

  /** The version that accepted the run, or else that of its last attempt. */
  private Optional<String> judgedBy(List<Report> history) {
    return history.stream()
        .filter(report -> report.run().equals(run) && report.feedVersion() != null)
        .reduce((earlier, later) -> earlier.status() == Status.ACCEPTED ? earlier : later)
        .map(Report::feedVersion);
  }

  private void printInFull(Report report) {
    printer.print(report, Integer.MAX_VALUE);
    detail("attempt", report.attempt());
    detail("sequence", report.sequence());
    detail("submitter", report.submitter());
    detail("received", report.receivedAt());
    detail("decided", report.decidedAt());
    detail("deadline", report.deadline());
    detail("as of", report.asOf());
    detail("reason", report.reason());
    detail("cursor", report.cursor());
    detail("feed version", report.feedVersion());
    for (int i = 0; i < report.parts().size(); i++) {
      Part part = report.parts().get(i);
      detail(
          "part " + i,
          part.name()
              + ", "
              + Terminal.count(part.rows(), "row")
              + (part.bytes() == null ? "" : ", " + Terminal.count(part.bytes(), "byte"))
              + (part.sha256() == null ? "" : ", sha256 " + part.sha256()));
    }
    for (OffsetRange range : report.ranges()) {
      detail(
          "published",
          "%s, partition %s, offsets %s to %s"
              .formatted(range.topic(), range.partition(), range.from(), range.to() - 1));
    }
    printer.out().println();
  }

  private void detail(String label, @Nullable Object value) {
    if (value != null) {
      printer.out().printf("  %-13s %s%n", label, Terminal.plain(value.toString()));
    }
  }

  private void printDefinition(Feed version) {
    printer.out().println("feed version " + version.version() + ":");
    version
        .definition()
        .lines()
        .forEach(line -> printer.out().println("  " + Terminal.plain(line)));
  }
}
