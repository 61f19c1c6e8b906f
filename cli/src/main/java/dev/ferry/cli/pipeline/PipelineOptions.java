package dev.ferry.cli.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.ferry.catalog.TopicSetup;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Topics;
import dev.ferry.registry.HttpSchemaRegistry;
import dev.ferry.registry.SchemaRegistry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say where the pipeline is, and the ways in which a command connects to it. */
public final class PipelineOptions {
  public static final String FEED_HELP = "A feed file, or the name of a deployed feed.";

  private static final Set<StageName> ALL_BUT_CONSOLE =
      EnumSet.complementOf(EnumSet.of(StageName.CONSOLE));

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Holds the embedded broker, local state and logs (default: .ferry).")
  private Path dataDirectory = Path.of(".ferry");

  @Option(
      names = "--bootstrap",
      paramLabel = "HOST:PORT",
      description = "Use this Kafka cluster in place of the embedded broker.")
  private @Nullable String bootstrap;

  @Option(
      names = "--registry",
      paramLabel = "URL",
      description = "Use this Confluent-compatible registry in place of the embedded one.")
  private @Nullable String registry;

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "Client properties for Kafka and the registry, such as TLS and SASL.")
  private @Nullable Path kafkaConfig;

  @Option(
      names = "--prefix",
      paramLabel = "NAME",
      description = "Of topic, group and transactional IDs (default: ferry).")
  private @Nullable String prefix;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Of a new pipeline's topics; feeds are spread over them (default: 4).")
  private int partitions = TopicSetup.DEFAULT_PARTITIONS;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  /** For reading what is there. */
  public Pipeline connect() {
    return open(0, connection -> connection.pipeline(false));
  }

  /** For deploying feeds, which may come before the first {@code serve}. */
  public Pipeline connectToDeploy() {
    return open(0, connection -> connection.pipeline(true));
  }

  /** For sending runs: starts the stages too, unless a cluster or a {@code serve} has them. */
  public Pipeline connectToSend() {
    return open(0, this::withStagesIfNeeded);
  }

  /** For reading without end, during which other commands must be able to send runs. */
  public Pipeline connectToFollow() {
    return open(
        0,
        connection -> {
          Pipeline pipeline = withStagesIfNeeded(connection);
          connection.invite();
          return pipeline;
        });
  }

  /** Starts these stages. Other commands are let in once {@link Pipeline#awaitReady} returns. */
  public Pipeline connectToServe(Set<StageName> stages, int kafkaPort) {
    return open(
        kafkaPort,
        connection -> {
          if (connection.host() != null && stages.size() == StageName.values().length) {
            throw CommandException.usage(
                "process %s is already serving %s; stop it, or choose another --data-dir"
                    .formatted(connection.host().pid(), dataDirectory));
          }
          Pipeline pipeline = connection.pipeline(true);
          pipeline.start(stages, true);
          return pipeline;
        });
  }

  private Pipeline withStagesIfNeeded(Connection connection) throws IOException {
    Pipeline pipeline = connection.pipeline(!connection.hasStages());
    if (!connection.hasStages()) {
      pipeline.start(ALL_BUT_CONSOLE, false);
    }
    return pipeline;
  }

  private interface Opening {
    Pipeline from(Connection connection) throws IOException;
  }

  private Pipeline open(int kafkaPort, Opening opening) {
    if (prefix != null && !prefix.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,63}")) {
      throw CommandException.usage(
          "--prefix may have up to 64 letters, digits, dots, hyphens and underscores");
    } else if (partitions < 1 || partitions > 1000) {
      throw CommandException.usage("--partitions must be from 1 to 1000");
    }
    Map<String, String> properties = properties();
    SchemaRegistry external = externalRegistry(properties);
    DataDirectory directory = DataDirectory.at(dataDirectory);
    Logs.writeTo(directory.logs());
    PrintWriter err = spec.commandLine().getErr();
    Resources resources = new Resources();
    try {
      LocalKafka local =
          bootstrap == null ? LocalKafka.reach(directory, kafkaPort, resources, err) : null;
      DataDirectory.Endpoint host = local == null ? null : local.host();
      Cluster cluster =
          new Cluster(
              local == null ? requireNonNull(bootstrap) : local.bootstrap(),
              local == null ? properties : Map.of(),
              new Topics(
                  requireNonNullElse(
                      prefix, host == null ? Topics.DEFAULT_PREFIX : host.prefix())));
      return opening.from(
          new Connection(cluster, local, external, directory, partitions, resources, err));
    } catch (IOException e) {
      resources.close();
      throw new UncheckedIOException(e);
    } catch (RuntimeException e) {
      resources.close();
      throw e;
    }
  }

  private @Nullable SchemaRegistry externalRegistry(Map<String, String> properties) {
    try {
      return registry == null ? null : new HttpSchemaRegistry(new URI(registry), properties);
    } catch (URISyntaxException e) {
      throw CommandException.usage("--registry is not a URL: " + e.getReason());
    } catch (IllegalArgumentException e) {
      throw CommandException.usage(String.valueOf(e.getMessage()));
    }
  }

  private Map<String, String> properties() {
    Properties properties = new Properties();
    if (kafkaConfig != null) {
      try (Reader reader = Files.newBufferedReader(kafkaConfig)) {
        properties.load(reader);
      } catch (IOException | IllegalArgumentException e) {
        throw CommandException.usage("cannot read --kafka-config " + kafkaConfig + " (" + e + ")");
      }
    }
    return properties.stringPropertyNames().stream()
        .collect(toMap(name -> name, properties::getProperty));
  }
}
