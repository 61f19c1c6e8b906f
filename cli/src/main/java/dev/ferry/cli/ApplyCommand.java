package dev.ferry.cli;

import dev.ferry.catalog.FeedDeployer;
import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.loading.FeedLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "apply",
    description = {
      "Deploys feed definitions: all of them, or none.",
      "It takes new optional fields and changed rules, and refuses what would break the feed's readers. Runs that are open keep their version."
    })
final class ApplyCommand implements Callable<Integer> {

  @Parameters(
      arity = "1..*",
      paramLabel = "FEED",
      description = "A feed file, or a folder of them.")
  private List<Path> paths;

  @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
  private boolean dryRun;

  @Mixin private PipelineOptions options;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    List<Feed> feeds =
        paths.stream().flatMap(path -> FeedFiles.in(path).stream()).map(FeedLoader::load).toList();
    if (feeds.isEmpty()) {
      throw CommandException.usage("found no feed file in " + paths);
    }
    try (Pipeline pipeline = options.connectToDeploy()) {
      FeedDeployer deployer = pipeline.deployer();
      List<FeedDeployer.Change> changes =
          dryRun ? feeds.stream().map(deployer::check).toList() : deployer.deploy(feeds);
      for (String line : FeedFiles.describe(feeds, changes)) {
        spec.commandLine().getOut().println(line + (dryRun ? " (dry run)" : ""));
      }
    }
    return ExitCodes.OK;
  }
}
