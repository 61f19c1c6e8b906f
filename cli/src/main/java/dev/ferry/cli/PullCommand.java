package dev.ferry.cli;

import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.pulls.PullRequest;
import dev.ferry.intake.pulls.Puller;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "pull",
    description = "Runs a feed's API or SQL source now, waits, and prints the run's report.")
final class PullCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FEED", description = PipelineOptions.FEED_HELP)
  private String feedText;

  @Option(
      names = "--from",
      paramLabel = "CURSOR",
      description = "Rewind the feed's cursor to this date, time or number.")
  private @Nullable String from;

  @Option(
      names = "--run-id",
      paramLabel = "ID",
      description = "Name the run, so that it is published once however often it is pulled.")
  private @Nullable String runId;

  @Option(
      names = "--allow-shrink",
      description = "Let a replace run through that has far fewer rows than the current one.")
  private boolean allowShrink;

  @Mixin private Sending sending;
  @Mixin private PipelineOptions options;

  @Override
  public Integer call() {
    Sending.checkRunId("--run-id", runId);
    FeedArgument argument = FeedArgument.of(feedText);
    Feed file = argument.file();
    if (file != null) {
      // Before a broker is started for nothing.
      Puller.sourceOf(file);
    }
    String run = runId != null ? runId : "pull-" + Instant.now().truncatedTo(ChronoUnit.MILLIS);
    PullRequest request =
        new PullRequest(run, runId != null, from, Sending.submitter(), allowShrink);
    try (Pipeline pipeline = options.connectToSend()) {
      Feed feed = pipeline.feedToSend(argument);
      Puller puller =
          new Puller(
              feed,
              pipeline.cluster(),
              pipeline.admin(),
              Environment.ofProcess(),
              pipeline.scratchDirectory());
      return sending.run(pipeline, feed, puller.prepare(request));
    }
  }
}
