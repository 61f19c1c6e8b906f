package dev.ferry.cli;

import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.delivery.Delivery;
import dev.ferry.wire.Submission;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = {
      "Sends one run through the pipeline, waits, and prints its report.",
      "It is always safe to run again: the same files are never published twice."
    })
final class RunCommand implements Callable<Integer> {

  @Mixin private DeliveryArguments arguments;

  @Option(
      names = "--run-id",
      paramLabel = "ID",
      description = "Default: the manifest's, or else one made from the files' SHA-256.")
  private @Nullable String runId;

  @Option(
      names = "--supersedes",
      paramLabel = "RUN",
      description = "Takes the place of this accepted run in the feed's history.")
  private @Nullable String supersedes;

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      description = "Why it supersedes, for the ledger.")
  private @Nullable String reason;

  @Option(
      names = "--allow-shrink",
      description = "Lets a replace run through that is much smaller than the current one.")
  private boolean allowShrink;

  @Mixin private Sending sending;
  @Mixin private PipelineOptions options;

  @Override
  public Integer call() {
    Sending.checkRunId("--run-id", runId);
    Sending.checkRunId("--supersedes", supersedes);
    Sending.checkReason(reason);
    FeedArgument wanted = arguments.feed();
    arguments.requireFiles();
    Submission submission =
        new Submission(Sending.submitter(), null, supersedes, reason, false, allowShrink, null);
    try (Pipeline pipeline = options.connectToSend()) {
      Feed deployed = pipeline.feedToSend(wanted);
      try (Delivery delivery = arguments.open(deployed, runId, submission)) {
        return sending.run(pipeline, deployed, delivery);
      }
    }
  }
}
