package dev.ferry.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.feeds.Feed;
import dev.ferry.report.Report;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "runs",
    description =
        "Lists the ledger, oldest first, then the open runs, then how far each database has come.")
final class RunsCommand implements Callable<Integer> {

  @Parameters(arity = "0..1", paramLabel = "FEED", description = PipelineOptions.FEED_HELP)
  private @Nullable String feed;

  @Option(names = "--last", paramLabel = "N", description = "Only the last N outcomes.")
  private int last = Integer.MAX_VALUE;

  @Option(
      names = "--targets",
      description = "Only the databases, which --json otherwise leaves out.")
  private boolean onlyTargets;

  @Mixin private ReportPrinter printer;
  @Mixin private PipelineOptions options;

  @Override
  public Integer call() {
    if (last < 0) {
      throw CommandException.usage("--last must not be negative");
    }
    FeedArgument wanted = feed == null ? null : FeedArgument.of(feed);
    try (Pipeline pipeline = options.connect()) {
      List<Feed> feeds = wanted == null ? pipeline.feeds().all() : List.of(pipeline.feed(wanted));
      String name = wanted == null ? null : wanted.name();
      Reports reports = new Reports(pipeline.cluster(), name);
      if (onlyTargets) {
        TargetListing.read(feeds, reports).print(printer);
        return ExitCodes.OK;
      }
      // In this order, a run that closes meanwhile is listed twice rather than not at all.
      List<Report> open = reports.open();
      List<Report> runs = new ArrayList<>(reports.outcomes(report -> true, last));
      runs.addAll(open);
      if (printer.isJson()) {
        runs.forEach(printer::print);
      } else if (runs.isEmpty()) {
        printer.out().println("no runs yet");
      } else {
        printTable(runs);
        if (feeds.stream().anyMatch(each -> !each.targets().isEmpty())) {
          printer.out().println();
          TargetListing.read(feeds, reports).print(printer);
        }
      }
    }
    return ExitCodes.OK;
  }

  private void printTable(List<Report> runs) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(List.of("TIME", "FEED", "RUN", "STATUS", "ROWS", "DETAIL"));
    for (Report report : runs) {
      Instant time = requireNonNullElse(report.decidedAt(), report.receivedAt());
      lines.add(
          List.of(
              time.truncatedTo(ChronoUnit.SECONDS).toString(),
              report.feed(),
              report.run(),
              report.status().toString(),
              Long.toString(report.rows()),
              detail(report)));
    }
    Terminal.printTable(printer.out(), lines);
  }

  private static String detail(Report report) {
    return switch (report.status()) {
      case ACCEPTED ->
          "sequence "
              + report.sequence()
              + (report.supersedes() == null ? "" : ", supersedes " + report.supersedes());
      case DUPLICATE -> "of " + report.duplicateOf();
      case RETRACTED -> String.valueOf(report.reason());
      case OPEN -> "waiting for " + String.join("; ", report.waitingFor());
      case REJECTED, FAILED, VALID -> ReportPrinter.counts(report);
    };
  }
}
