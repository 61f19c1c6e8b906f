package dev.ferry.cli;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cluster.Failures;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.RunInput;
import dev.ferry.intake.RunSender;
import dev.ferry.postgres.TargetWatcher;
import dev.ferry.report.Report;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Limits;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the commands that send something share: send, print the report, wait for the databases. */
final class Sending {
  private static final Duration LOOK_AFTER = Duration.ofSeconds(5);
  private static final Duration STAGE_PATIENCE = Duration.ofSeconds(15);

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for the outcome once all is sent (default: 3600).")
  private long timeoutSeconds = 3600;

  @Mixin private ReportPrinter printer;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  /** Who to name in the ledger. */
  static String submitter() {
    return System.getProperty("user.name");
  }

  static void checkRunId(String label, @Nullable String id) {
    Optional<String> problem = Optional.ofNullable(id).flatMap(Attempt::problemWithId);
    if (problem.isPresent()) {
      throw CommandException.usage(label + " " + problem.get());
    }
  }

  static void checkReason(@Nullable String reason) {
    if (reason != null && reason.length() > Limits.REASON_LENGTH) {
      throw CommandException.usage(
          "--reason is longer than " + Limits.REASON_LENGTH + " characters");
    }
  }

  /** Sends the run and returns the exit status. */
  int run(Pipeline pipeline, Feed feed, RunInput input) {
    return send(pipeline, feed, input::progress, sender -> sender.send(feed, input));
  }

  int send(
      Pipeline pipeline,
      Feed feed,
      Supplier<OptionalDouble> progress,
      Function<RunSender, RunSender.Sent> what) {
    try (var databases = new TargetWatcher(pipeline.cluster(), pipeline.registry(), feed)) {
      Report report = outcome(pipeline, feed, progress, what);
      int status = printer.print(report);
      PrintWriter err = spec.commandLine().getErr();
      List<String> problems;
      try (var _ = new ProgressBar(err, "loading the databases", OptionalDouble::empty)) {
        problems = databases.await(report, Duration.ofSeconds(timeoutSeconds));
      }
      problems.forEach(problem -> Terminal.warn(err, problem));
      return problems.isEmpty() ? status : ExitCodes.UNAVAILABLE;
    }
  }

  private Report outcome(
      Pipeline pipeline,
      Feed feed,
      Supplier<OptionalDouble> progress,
      Function<RunSender, RunSender.Sent> what) {
    try (RunSender sender = new RunSender(pipeline.cluster(), Clock.systemUTC());
        ProgressBar bar =
            new ProgressBar(spec.commandLine().getErr(), "sending " + feed.name(), progress)) {
      RunSender.Sent sent = what.apply(sender);
      bar.next("checking and publishing " + feed.name());
      return await(pipeline, sent);
    }
  }

  private Report await(Pipeline pipeline, RunSender.Sent sent) {
    Instant start = Instant.now();
    Instant lastWell = start;
    while (true) {
      Duration left =
          Duration.ofSeconds(timeoutSeconds).minus(Duration.between(start, Instant.now()));
      try {
        return sent.report()
            .get(Math.min(left.toMillis(), LOOK_AFTER.toMillis()), TimeUnit.MILLISECONDS);
      } catch (TimeoutException _) {
        if (left.compareTo(LOOK_AFTER) <= 0) {
          throw unknown(sent.attempt(), "no report came within " + timeoutSeconds + " s");
        }
        Optional<String> trouble = pipeline.trouble();
        if (trouble.isEmpty()) {
          lastWell = Instant.now();
        } else if (Instant.now().isAfter(lastWell.plus(STAGE_PATIENCE))) {
          throw unknown(sent.attempt(), trouble.get());
        }
      } catch (ExecutionException | InterruptedException e) {
        throw unknown(sent.attempt(), Failures.rootMessage(e));
      }
    }
  }

  private static CommandException unknown(Attempt attempt, String cause) {
    return CommandException.unavailable(
        "the outcome is not yet known: %s. The run is in Kafka and will get its report; see `ferry show %s %s`, or run this command again"
            .formatted(cause, attempt.feed(), attempt.run()));
  }
}
