package dev.ferry.cli;

import static java.util.stream.Collectors.joining;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.client.Change;
import dev.ferry.client.History;
import dev.ferry.client.HistoryLostException;
import dev.ferry.client.RunReader;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Table;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "read",
    description =
        "Prints a feed's accepted rows as JSON Lines: whole runs, in order, with corrections applied. Of a replace feed, only the latest run.")
final class ReadCommand implements Callable<Integer> {

  @Parameters(paramLabel = "FEED", description = PipelineOptions.FEED_HELP)
  private String feed;

  @Option(
      names = "--run-id",
      paramLabel = "ID",
      description = "Only this run, even if it is withdrawn.")
  private @Nullable String run;

  @Option(
      names = "--table",
      paramLabel = "T",
      description = "Only this table; without it, each row of a feed of several names its own.")
  private @Nullable String table;

  @Option(
      names = "--follow",
      description = "Go on printing runs as they are accepted, until stopped.")
  private boolean follow;

  @Option(names = "--json", hidden = true)
  @SuppressWarnings(
      "UnusedVariable") // Rows are always JSON, but scripts give this to every command.
  private boolean json;

  @Mixin private PipelineOptions options;
  @ParentCommand private Ferry ferry;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    if (follow && run != null) {
      throw CommandException.usage("a run is complete, so --run-id has nothing to --follow");
    }
    FeedArgument wanted = FeedArgument.of(feed);
    try (Pipeline pipeline = follow ? options.connectToFollow() : options.connect()) {
      Feed deployed = pipeline.feed(wanted);
      checkTable(deployed);
      try (RunReader reader =
          new RunReader(pipeline.cluster(), pipeline.registry(), deployed.name())) {
        read(reader, new RowPrinter(reader, pipeline.feeds(), table, ferry.stdout()));
      }
    } catch (HistoryLostException e) {
      throw CommandException.unavailable(e.getMessage() + "; --run-id reads a later run");
    } catch (IOException e) {
      // The reader has seen enough, as `head` does.
      if (!String.valueOf(e.getMessage()).contains("Broken pipe")) {
        throw e;
      }
    }
    return ExitCodes.OK;
  }

  private void read(RunReader reader, RowPrinter printer) throws IOException {
    List<Change> changes = reader.available();
    printer.print(run == null ? History.of(changes).current() : List.of(chosenRun(changes, run)));
    while (follow) {
      Change change = reader.next(Duration.ofMinutes(1)).orElse(null);
      if (change != null) {
        warnOfWithdrawal(change);
        printer.print(change instanceof Change.Retraction ? List.of() : List.of(change.report()));
      }
    }
  }

  private Report chosenRun(List<Change> changes, String run) {
    changes.stream()
        .filter(change -> change.withdrawnRun().equals(Optional.of(run)))
        .forEach(this::warnOfWithdrawal);
    return changes.stream()
        .map(Change::report)
        .filter(report -> report.status() == Status.ACCEPTED && report.run().equals(run))
        .findFirst()
        .orElseThrow(() ->
            CommandException.usage("the feed has no accepted run " + run + "; see `ferry runs`"));
  }

  private void warnOfWithdrawal(Change change) {
    Report report = change.report();
    String how =
        change instanceof Change.Retraction ? "retracted" : "superseded by run " + report.run();
    String why = report.reason() == null ? "" : ": " + report.reason();
    change
        .withdrawnRun()
        .map(withdrawn -> "run " + withdrawn + " is " + how + why)
        .ifPresent(warning -> Terminal.warn(spec.commandLine().getErr(), warning));
  }

  private void checkTable(Feed deployed) {
    if (table != null && deployed.findTable(table).isEmpty()) {
      String names = deployed.tables().stream().map(Table::name).collect(joining(", "));
      throw CommandException.usage(
          "feed %s has no table %s; %s"
              .formatted(
                  deployed.name(),
                  table,
                  names.isEmpty() ? "it has just one, so leave out --table" : "it has " + names));
    }
  }
}
