package dev.ferry.cli;

import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.client.RejectionReader;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "rejections", description = "Prints the rejections and alerts of the last 90 days.")
final class RejectionsCommand implements Callable<Integer> {

  @Option(names = "--feed", paramLabel = "FEED", description = "Only this feed's.")
  private @Nullable String feed;

  @Option(names = "--follow", description = "Go on printing new ones until stopped.")
  private boolean follow;

  @Mixin private ReportPrinter printer;
  @Mixin private PipelineOptions options;

  @Override
  public Integer call() {
    String name = feed == null ? null : FeedArgument.of(feed).name();
    try (Pipeline pipeline = follow ? options.connectToFollow() : options.connect();
        RejectionReader all = RejectionReader.fromStart(pipeline.cluster())) {
      RejectionReader reader = name == null ? all : all.onlyFeed(name);
      reader.readToEnd(printer::print);
      while (follow && !printer.out().checkError()) {
        reader.poll(Duration.ofSeconds(1)).forEach(printer::print);
      }
    }
    return ExitCodes.OK;
  }
}
