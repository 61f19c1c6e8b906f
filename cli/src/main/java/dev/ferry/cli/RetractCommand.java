package dev.ferry.cli;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.feeds.Feed;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "retract",
    description =
        "Withdraws an accepted run from the feed's history and its databases. To put another in its place, use `ferry run --supersedes`.")
final class RetractCommand implements Callable<Integer> {

  @Parameters(index = "0", paramLabel = "FEED", description = PipelineOptions.FEED_HELP)
  private String feed;

  @Parameters(index = "1", paramLabel = "RUN", description = "A run ID, as `ferry runs` lists it.")
  private String run;

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      required = true,
      description = "Why; the ledger keeps it.")
  private String reason;

  @Mixin private Sending sending;
  @Mixin private PipelineOptions options;

  @Override
  public Integer call() {
    Sending.checkRunId("the run ID", run);
    Sending.checkReason(reason);
    if (reason.isBlank()) {
      throw CommandException.usage("--reason is empty");
    }
    FeedArgument wanted = FeedArgument.of(feed);
    try (Pipeline pipeline = options.connectToSend()) {
      Feed deployed = pipeline.feed(wanted);
      return sending.send(
          pipeline,
          deployed,
          OptionalDouble::empty,
          sender -> sender.retract(deployed.name(), run, reason, Sending.submitter()));
    }
  }
}
