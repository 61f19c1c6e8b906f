package dev.ferry.cli;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.FeedArgument;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.feeds.Feed;
import dev.ferry.intake.delivery.Delivery;
import dev.ferry.wire.Submission;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The feed and the files that {@code run} and {@code check} are given. */
final class DeliveryArguments {

  @Parameters(index = "0", paramLabel = "FEED", description = PipelineOptions.FEED_HELP)
  private String feed;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PATH",
      description = "A file, a folder or a zip.")
  private List<Path> paths;

  @Option(
      names = "--manifest",
      paramLabel = "FILE",
      description = "The supplier's manifest or checksum list.")
  private @Nullable Path manifest;

  FeedArgument feed() {
    return FeedArgument.of(feed);
  }

  /** The paths and the manifest. */
  List<Path> files() {
    List<Path> files = new ArrayList<>(paths);
    if (manifest != null) {
      files.add(manifest);
    }
    return files;
  }

  /** Starting a broker takes seconds, which a mistyped path should not cost. */
  void requireFiles() {
    for (Path path : files()) {
      if (!Files.exists(path)) {
        throw CommandException.usage(path + ": no such file or folder");
      }
    }
  }

  Delivery open(Feed definition, @Nullable String runId, Submission submission) {
    return Delivery.of(definition, paths, new Delivery.Options(runId, manifest, submission));
  }
}
