package dev.ferry.cli;

import static java.util.stream.Collectors.joining;

import dev.ferry.cli.pipeline.CommandException;
import dev.ferry.cli.pipeline.Pipeline;
import dev.ferry.cli.pipeline.PipelineOptions;
import dev.ferry.cli.pipeline.StageName;
import dev.ferry.console.Console;
import dev.ferry.console.HttpServer;
import dev.ferry.console.Routes;
import dev.ferry.console.metrics.MetricsRoutes;
import dev.ferry.console.metrics.RunMetrics;
import dev.ferry.embedded.Ports;
import dev.ferry.embedded.registry.EmbeddedRegistry;
import dev.ferry.embedded.registry.RegistryRoutes;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.stage.Periodic;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    description =
        "Runs the pipeline until stopped. Prints a line starting `ready` once it takes runs.")
final class ServeCommand implements Callable<Integer> {
  private static final int USUAL_PORT = 8080;
  private static final int USUAL_KAFKA_PORT = 9092;

  @Option(
      names = "--feeds",
      paramLabel = "DIR",
      description = "Deploy the feed files in this folder, at start and when one changes.")
  private @Nullable Path feeds;

  @Option(
      names = "--stages",
      paramLabel = "LIST",
      split = ",",
      description = "Some of ${COMPLETION-CANDIDATES} (default: all).")
  private Set<StageName> stages = EnumSet.allOf(StageName.class);

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "For the console, health, metrics and registry (default: 8080, if free).")
  private @Nullable Integer port;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen (default: 127.0.0.1). Any other address needs a token.")
  private String host = "127.0.0.1";

  @Option(
      names = "--token",
      paramLabel = "TEXT",
      description =
          "What every request but the health check must carry. Prefer FERRY_TOKEN, which other users cannot see.")
  private @Nullable String token;

  @Option(
      names = "--kafka-port",
      paramLabel = "N",
      description = "Of the embedded broker (default: 9092, if free).")
  private @Nullable Integer kafkaPort;

  @Mixin private PipelineOptions options;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws InterruptedException {
    HttpServer.Settings settings = settings();
    if (feeds != null) {
      if (!Files.exists(feeds)) {
        throw CommandException.usage("--feeds " + feeds + ": no such folder");
      }
      // Finds mistakes before a broker is started for nothing.
      FeedFiles.in(feeds).forEach(FeedLoader::load);
    }
    int brokerPort = kafkaPort != null ? kafkaPort : Ports.preferring(USUAL_KAFKA_PORT);
    try (Pipeline pipeline = options.connectToServe(stages, brokerPort)) {
      if (feeds != null) {
        FeedFolder folder =
            new FeedFolder(feeds, pipeline.deployer()::deploy, spec.commandLine().getErr());
        pipeline.own(new Periodic("feed-files", Duration.ofSeconds(1), folder::deployChanges));
      }
      HttpServer server = pipeline.own(listen(settings, pipeline));
      pipeline.awaitReady();
      spec.commandLine()
          .getOut()
          .printf(
              "ready: %s on Kafka %s, at http://%s:%s%n",
              stages.stream().sorted().map(StageName::toString).collect(joining(",")),
              pipeline.cluster().bootstrap(),
              host,
              server.port());
      pipeline.awaitClose();
    }
    return ExitCodes.OK;
  }

  private HttpServer.Settings settings() {
    try {
      return new HttpServer.Settings(host, port != null ? port : USUAL_PORT, token);
    } catch (IllegalArgumentException e) {
      throw CommandException.usage(String.valueOf(e.getMessage()));
    }
  }

  private HttpServer listen(HttpServer.Settings settings, Pipeline pipeline) {
    List<Routes> routes = new ArrayList<>();
    if (pipeline.registry() instanceof EmbeddedRegistry embedded) {
      routes.add(new RegistryRoutes(embedded));
    }
    RunMetrics runs = null;
    if (pipeline.stages().get("console") instanceof Console console) {
      routes.add(console);
      runs = console.metrics();
    }
    routes.add(
        new MetricsRoutes(pipeline::stages, pipeline.admin(), pipeline.cluster().topics(), runs));
    try {
      return HttpServer.start(settings, pipeline::stages, routes);
    } catch (UncheckedIOException e) {
      if (port == null && settings.port() != 0) {
        return listen(new HttpServer.Settings(host, 0, token), pipeline);
      }
      throw CommandException.usage(String.valueOf(e.getMessage()));
    }
  }
}
