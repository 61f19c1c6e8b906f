package dev.ferry.cli;

import dev.ferry.cli.check.CheckOutputs;
import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.delivery.Delivery;
import dev.ferry.report.Report;
import dev.ferry.wire.Submission;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = {
      "Prints the report that a run of these files would get, and publishes nothing.",
      "It needs no Kafka, unless FEED is the name of a deployed feed."
    })
final class CheckCommand implements Callable<Integer> {

  @Mixin private DeliveryArguments arguments;

  @Option(
      names = "--rows",
      paramLabel = "FILE",
      description = "Write the rows that would be published, as JSON Lines.")
  private @Nullable Path rows;

  @Option(
      names = "--errors",
      paramLabel = "FILE",
      description = "Write every diagnostic, as CSV for the supplier.")
  private @Nullable Path errors;

  @Mixin private ReportPrinter printer;
  @Mixin private PipelineOptions options;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    FeedArgument wanted = arguments.feed();
    CheckOutputs outputs = new CheckOutputs(rows, errors);
    outputs.requireApartFrom(inputs(wanted));
    Feed definition = wanted.file() != null ? wanted.file() : deployed(wanted);
    Report report;
    try (Delivery delivery = arguments.open(definition, null, Submission.by(null));
        ProgressBar _ =
            new ProgressBar(
                spec.commandLine().getErr(), "checking " + definition.name(), delivery::progress)) {
      report = outputs.check(definition, delivery);
    }
    return printer.print(report);
  }

  private List<Path> inputs(FeedArgument wanted) {
    List<Path> inputs = new ArrayList<>(arguments.files());
    if (wanted.file() != null) {
      inputs.add(Path.of(wanted.text()));
    }
    return inputs;
  }

  private Feed deployed(FeedArgument wanted) {
    try (Pipeline pipeline = options.connect()) {
      return pipeline.feed(wanted);
    }
  }
}
