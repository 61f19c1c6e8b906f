package dev.ferry.cli;

import static java.util.stream.Collectors.joining;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.client.History;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Target;
import dev.ferry.postgres.Replay;
import dev.ferry.report.Report;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    description =
        "Rebuilds a feed's database tables from its corrected history, in one transaction for each target. Safe to repeat.")
final class ReplayCommand implements Callable<Integer> {

  @Parameters(paramLabel = "FEED", description = PipelineOptions.FEED_HELP)
  private String feed;

  @Option(names = "--target", paramLabel = "NAME", description = "Only this target (default: all).")
  private @Nullable String target;

  @Mixin private ReportPrinter printer;
  @Mixin private PipelineOptions options;
  @Spec private CommandSpec spec;

  private record Replayed(String feed, String target, long sequence, int runs, long rows) {}

  @Override
  public Integer call() {
    FeedArgument wanted = FeedArgument.of(feed);
    int status = ExitCodes.OK;
    try (Pipeline pipeline = options.connect()) {
      Feed deployed = pipeline.feed(wanted);
      if (wanted.file() != null && !wanted.file().targets().equals(deployed.targets())) {
        throw CommandException.usage(
            "the targets in %s differ from the deployed ones; deploy it with `ferry apply %s`"
                .formatted(feed, feed));
      }
      Replay replay =
          pipeline.own(
              new Replay(pipeline.cluster(), pipeline.registry(), pipeline.feeds(), deployed));
      for (Target chosen : chosenTargets(deployed)) {
        try {
          print(deployed, chosen, replay.into(chosen));
        } catch (Replay.Failed e) {
          Terminal.warn(spec.commandLine().getErr(), String.valueOf(e.getMessage()));
          status = ExitCodes.UNAVAILABLE;
        }
      }
    }
    return status;
  }

  private List<Target> chosenTargets(Feed deployed) {
    List<Target> all = deployed.targets();
    List<Target> chosen =
        all.stream().filter(each -> target == null || each.name().equals(target)).toList();
    if (chosen.isEmpty()) {
      throw CommandException.usage(
          all.isEmpty()
              ? "feed " + deployed.name() + " has no targets"
              : "feed %s has no target %s; it has %s"
                  .formatted(
                      deployed.name(),
                      target,
                      all.stream().map(Target::name).collect(joining(", "))));
    }
    return chosen;
  }

  private void print(Feed deployed, Target rebuilt, History history) {
    List<Report> runs = history.current();
    long rows = runs.stream().mapToLong(Report::rows).sum();
    if (printer.isJson()) {
      printer.printJson(
          new Replayed(deployed.name(), rebuilt.name(), history.sequence(), runs.size(), rows));
    } else {
      printer
          .out()
          .printf(
              "replayed: %s, target %s: %s of %s, up to sequence %s%n",
              deployed.name(),
              rebuilt.name(),
              Terminal.count(rows, "row"),
              Terminal.count(runs.size(), "run"),
              history.sequence());
    }
  }
}
