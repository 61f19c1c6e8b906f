package dev.ferry.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.ferry.catalog.FeedCatalog;
import dev.ferry.catalog.FeedDeployer;
import dev.ferry.catalog.TopicSetup;
import dev.ferry.cli.Ferry;
import dev.ferry.cli.pipeline.StageName;
import dev.ferry.cli.pipeline.Stages;
import dev.ferry.cluster.Cluster;
import dev.ferry.cluster.Topics;
import dev.ferry.embedded.registry.EmbeddedRegistry;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.registry.SchemaRegistry;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.stage.StageContext;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** A pipeline of its own on the shared broker, with its stages in this JVM. */
public final class TestPipeline implements AutoCloseable {
  public static final Duration PATIENCE = Duration.ofSeconds(90);
  public static final int PARTITIONS = 2;

  private final Path folder = Workspace.folder("pipeline");
  private final Cluster cluster =
      new Cluster(
          TestBroker.bootstrap(),
          Map.of(),
          new Topics("t" + UUID.randomUUID().toString().substring(0, 8)));
  private final Admin admin = cluster.admin();
  private final FeedCatalog catalog = new FeedCatalog(cluster, admin);
  private final Map<StageName, Stages> running = new EnumMap<>(StageName.class);
  private final EmbeddedRegistry registry;
  private final Clock clock;

  /** Makes the topics and starts no stage. */
  public TestPipeline() {
    this(Clock.systemUTC());
  }

  /** A pipeline whose stages go by this clock. */
  public TestPipeline(Clock clock) {
    this.clock = clock;
    new TopicSetup(admin, cluster.topics()).ensurePipeline(PARTITIONS);
    registry = new EmbeddedRegistry(cluster);
  }

  /** A pipeline with every stage running. */
  public static TestPipeline started() {
    return new TestPipeline().start(StageName.values());
  }

  /** Starts stages, each on the state that it had if it ran before, and waits for them. */
  public TestPipeline start(StageName... names) {
    for (StageName name : names) {
      Stages stages = new Stages();
      stages.start(Set.of(name), true, context(name.toString()), catalog);
      running.put(name, stages);
    }
    await().atMost(PATIENCE).until(() -> running.values().stream().allMatch(Stages::areReady));
    return this;
  }

  public void stop(StageName... names) {
    Arrays.stream(names).map(running::remove).toList().parallelStream().forEach(Stages::close);
  }

  public StageContext context(String instance) {
    return new StageContext(
        cluster,
        admin,
        catalog,
        registry,
        PARTITIONS,
        folder.resolve("state/" + instance),
        instance,
        clock);
  }

  /** Why a stage is unhealthy, if one is. */
  public Optional<String> problem() {
    return running.values().stream().flatMap(stages -> stages.problem().stream()).findFirst();
  }

  public Cluster cluster() {
    return cluster;
  }

  public Topics topics() {
    return cluster.topics();
  }

  public Admin admin() {
    return admin;
  }

  public FeedCatalog feeds() {
    return catalog;
  }

  public SchemaRegistry registry() {
    return registry;
  }

  public Path folder() {
    return folder;
  }

  /** Writes a file in the pipeline's folder. */
  public Path file(String name, String text) {
    return Workspace.write(folder.resolve(name), text);
  }

  public Feed deploy(String definition) {
    Feed feed = FeedLoader.parse(definition, "feed.yaml");
    new FeedDeployer(cluster, admin, catalog, registry).deploy(List.of(feed));
    return feed;
  }

  /** Runs a command against this pipeline, in this JVM. */
  public Result ferry(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Ferry.execute(withOptions(args), out, err);
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Starts a command against this pipeline as a real process. */
  public FerryProcess process(Map<String, String> environment, Object... args) {
    return FerryProcess.start(folder, environment, (Object[]) withOptions(args));
  }

  /** Sends this text as a CSV file; {@code options} are those of {@code ferry run}. */
  public Report run(String feed, String csv, Object... options) {
    Path file = file(UUID.randomUUID() + "/" + feed + ".csv", csv);
    return ferry(
            Stream.concat(Stream.of("run", feed, file, "--json"), Arrays.stream(options)).toArray())
        .report();
  }

  /** The feed's reports in the ledger, in order. */
  public List<Report> ledger(String feed) {
    return reports(topics().runs(), feed);
  }

  public List<Report> rejections(String feed) {
    return reports(topics().rejected(), feed);
  }

  /** Waits for the run's first outcome, and gives it with its diagnostics. */
  public Report awaitOutcome(String feed, String run) {
    Report outcome = awaitReport(topics().runs(), feed, run);
    return outcome.status() == Status.REJECTED
        ? awaitReport(topics().rejected(), feed, run)
        : outcome;
  }

  /** Everything in a topic, as a plain consumer with this isolation level sees it. */
  public List<ConsumerRecord<byte[], byte[]>> records(String topic, IsolationLevel isolation) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    try (var consumer =
        cluster.consumer(
            Map.of(
                "isolation.level",
                isolation.toString(),
                "fetch.max.wait.ms",
                10,
                "max.poll.records",
                10_000,
                "auto.offset.reset",
                "earliest"))) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(info -> new TopicPartition(topic, info.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (partitions.stream()
          .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
        consumer.poll(Duration.ofMillis(10)).forEach(records::add);
      }
    }
    return records;
  }

  private Report awaitReport(String topic, String feed, String run) {
    return await()
        .atMost(PATIENCE)
        .until(
            () ->
                reports(topic, feed).stream()
                    .filter(report -> report.run().equals(run))
                    .findFirst(),
            Optional::isPresent)
        .orElseThrow();
  }

  private List<Report> reports(String topic, String feed) {
    return records(topic, IsolationLevel.READ_COMMITTED).stream()
        .map(record -> Report.parse(record.value()))
        .filter(report -> report.feed().equals(feed))
        .toList();
  }

  private String[] withOptions(Object... args) {
    Stream<Object> options =
        Stream.of(
            "--bootstrap",
            cluster.bootstrap(),
            "--prefix",
            topics().prefix(),
            "--data-dir",
            folder.resolve("data"));
    return Stream.concat(Arrays.stream(args), options).map(Object::toString).toArray(String[]::new);
  }

  @Override
  public void close() {
    stop(running.keySet().toArray(StageName[]::new));
    registry.close();
    catalog.close();
    admin.close(Duration.ZERO);
  }
}
