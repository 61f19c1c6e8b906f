package dev.ferry.cli.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ferry.catalog.FeedCatalog;
import dev.ferry.catalog.FeedDeployer;
import dev.ferry.catalog.TopicSetup;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Futures;
import dev.ferry.cluster.Topics;
import dev.ferry.feeds.Feed;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** A command's hold on a pipeline. Closing it stops whatever the command started. */
public final class Pipeline implements AutoCloseable {
  private static final List<String> NEEDED_GROUPS =
      List.of("normalizer", "validator", Topics.WRITER);

  private final Connection connection;
  private final Admin admin;
  private final TopicSetup.Layout layout;
  private final SchemaRegistry registry;
  private final FeedCatalog catalog;
  private final Stages stages = new Stages();

  Pipeline(Connection connection, Admin admin, TopicSetup.Layout layout, SchemaRegistry registry) {
    this.connection = connection;
    this.admin = admin;
    this.layout = layout;
    this.registry = registry;
    catalog = connection.resources().own(new FeedCatalog(connection.cluster(), admin));
  }

  public Cluster cluster() {
    return connection.cluster();
  }

  public Admin admin() {
    return admin;
  }

  public SchemaRegistry registry() {
    return registry;
  }

  public FeedCatalog feeds() {
    return catalog;
  }

  /** For a command's temporary files: on disk, and readable only by the data's owner. */
  public Path scratchDirectory() {
    return connection.directory().root().resolve("scratch");
  }

  public FeedDeployer deployer() {
    return new FeedDeployer(cluster(), admin, catalog, registry);
  }

  /** The stages in this process, by name. */
  public Map<String, Stage> stages() {
    return stages.byName();
  }

  /** The deployed version of the feed, whatever its file says now. */
  public Feed feed(FeedArgument feed) {
    return catalog
        .current(feed.name())
        .orElseThrow(() -> {
          List<String> names = catalog.all().stream().map(Feed::name).limit(20).toList();
          return CommandException.usage(
              "no feed called %s is deployed on %s (%s); see `ferry apply`"
                  .formatted(
                      feed.name(),
                      connection.local() == null ? cluster() : connection.directory().root(),
                      names.isEmpty() ? "it has none" : "it has " + String.join(", ", names)));
        });
  }

  /** The version to send a run under. A file is deployed, unless that changes a running feed. */
  public Feed feedToSend(FeedArgument feed) {
    Feed file = feed.file();
    if (file == null) {
      return feed(feed);
    }
    Optional<String> deployed = catalog.current(file.name()).map(Feed::version);
    if (deployed.isEmpty() || !connection.hasStages()) {
      deployer().deploy(List.of(file));
    } else if (!deployed.get().equals(file.version())) {
      throw CommandException.usage(
          "%s differs from the deployed version of %s; deploy it with `ferry apply %s`, or give the feed's name to use the deployed one"
              .formatted(feed.text(), file.name(), feed.text()));
    }
    return file;
  }

  /** Closes the resource with the pipeline, before all that was started earlier. */
  public <T extends AutoCloseable> T own(T resource) {
    return connection.resources().own(resource);
  }

  void start(Set<StageName> names, boolean withSources) throws IOException {
    // A command and a full serve share their state, so that neither has to restore the other's.
    String slot =
        names.stream()
            .filter(name -> name != StageName.CONSOLE)
            .sorted()
            .map(StageName::toString)
            .collect(joining("-"));
    DataDirectory.Claim state =
        own(
            connection
                .directory()
                .claimState(layout.ledgerId(), slot.isEmpty() ? "console" : slot));
    if (withSources) {
      new TopicSetup(admin, cluster().topics()).ensureOutputs(catalog.all());
    }
    StageContext context =
        new StageContext(
            cluster(),
            admin,
            catalog,
            registry,
            layout.partitions(),
            state.folder(),
            DataDirectory.instanceId(state),
            Clock.systemUTC());
    own(stages).start(names, withSources, context, catalog);
  }

  /** Waits until this process's stages take runs, then lets other commands use them. */
  public void awaitReady() throws InterruptedException {
    Set<String> told = new HashSet<>();
    while (!stages.areReady()) {
      stages
          .problem()
          .filter(told::add)
          .ifPresent(why -> connection.err().println("not ready yet: " + why));
      Thread.sleep(20);
    }
    try {
      connection.invite();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void awaitClose() throws InterruptedException {
    connection.resources().awaitClose();
  }

  /** Why a run that has been sent cannot get its report at present, if that can be seen. */
  public Optional<String> trouble() {
    List<String> groups = NEEDED_GROUPS.stream().map(cluster().topics()::name).toList();
    var described =
        admin
            .describeConsumerGroups(groups, new DescribeConsumerGroupsOptions().timeoutMs(4_000))
            .describedGroups();
    for (String name : NEEDED_GROUPS) {
      Stage own = stages.byName().get(name);
      try {
        if (own != null && own.problem().isPresent()) {
          return own.problem().map(why -> name + ": " + why);
        } else if (own == null
            && Futures.await(requireNonNull(described.get(cluster().topics().name(name))))
                .members()
                .isEmpty()) {
          return Optional.of("no " + name + " is running; start it with `ferry serve`");
        }
      } catch (GroupIdNotFoundException _) {
        return Optional.of("no " + name + " has ever run; start it with `ferry serve`");
      } catch (AuthorizationException _) {
        // A sender need not be allowed to look at groups.
      } catch (KafkaException _) {
        return Optional.of("Kafka at " + cluster() + " does not answer");
      }
    }
    return Optional.empty();
  }

  @Override
  public void close() {
    connection.resources().close();
  }
}
