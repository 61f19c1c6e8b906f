package dev.ferry.soak;

import dev.ferry.client.FeedProducer;
import dev.ferry.client.OpenRun;
import dev.ferry.client.PartWriter;
import dev.ferry.cluster.Cluster;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.loading.FeedLoader;
import dev.ferry.intake.RunSender;
import dev.ferry.intake.delivery.Delivery;
import dev.ferry.report.Code;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.system.FerryProcess;
import dev.ferry.system.Workspace;
import dev.ferry.wire.Submission;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.KafkaException;

/** Producers and file senders that do what users do: with no clear answer, they run it again. */
final class Traffic implements AutoCloseable {
  private static final int SENDERS = 64;
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final Deployment deployment;
  private final Random random;
  private final FeedProducer producer;
  private final RunSender sender;
  private final Map<String, Feed> feeds = new HashMap<>();
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(SENDERS);
  private final List<Sent> sent = new ArrayList<>();
  private final List<Future<?>> deliveries = new ArrayList<>();
  private final Map<String, String> waiting = new ConcurrentHashMap<>();

  Traffic(Deployment deployment, long seed) {
    this.deployment = deployment;
    random = new Random(seed);
    Cluster cluster = Cluster.at(deployment.bootstrap());
    producer = new FeedProducer(cluster);
    sender = new RunSender(cluster, Clock.systemUTC());
    Deployment.FEEDS.forEach(feed ->
        feeds.put(feed, FeedLoader.load(deployment.folder.resolve("feeds/" + feed + ".yaml"))));
  }

  /** Starts runs, over the next seconds, until there are this many. */
  void allow(int runs) {
    while (sent.size() < runs) {
      // The largest have chunks that are staged by reference.
      int dice = random.nextInt(40);
      int most = dice == 0 ? 40_000 : dice < 3 ? 4_000 : 100;
      start(newRun(1 + random.nextInt(most)), random.nextBoolean());
    }
  }

  /** Kills a {@code ferry run} at a random moment, and sends its file again. */
  String killASender() throws InterruptedException {
    Sent run = newRun(30_000);
    try (FerryProcess command =
        deployment.ferry(deployment.folder, "run", run.feed(), file(run), "--run-id", run.run())) {
      Thread.sleep(2000 + random.nextInt(4000));
      command.kill();
    }
    start(run, false);
    return run.run();
  }

  /** Starts a file and a run of events for each feed, which between them need every partition. */
  void probeEachFeed() {
    for (String feed : Deployment.FEEDS) {
      start(newRun(feed, 10), false);
      start(newRun(feed, 10), true);
    }
  }

  /** What last happened to each run whose sender still wants an answer. */
  Map<String, String> waiting() {
    return new TreeMap<>(waiting);
  }

  List<Sent> finish() throws Exception {
    for (Future<?> delivery : deliveries) {
      delivery.get();
    }
    return sent;
  }

  private Sent newRun(int rows) {
    return newRun(Deployment.FEEDS.get(random.nextInt(Deployment.FEEDS.size())), rows);
  }

  private Sent newRun(String feed, int rows) {
    Sent run =
        new Sent(
            feed, "run" + sent.size(), rows, random.nextInt(8) == 0, ConcurrentHashMap.newKeySet());
    sent.add(run);
    return run;
  }

  private void start(Sent run, boolean asEvents) {
    int answersWanted = random.nextInt(8) == 0 ? 2 : 1;
    String sentAs = run.feed() + (asEvents ? " as events" : " as a file");
    waiting.put(run.run(), sentAs + ": sent");
    Callable<Void> delivery =
        () -> {
          try {
            for (int attempt = 1, answers = 0; answers < answersWanted; attempt++) {
              Optional<String> setback = setbackOf(run, asEvents, attempt);
              setback.ifPresent(it -> waiting.put(run.run(), sentAs + ": " + it));
              answers += setback.isEmpty() ? 1 : 0;
            }
            return null;
          } finally {
            waiting.remove(run.run());
          }
        };
    deliveries.add(threads.schedule(delivery, random.nextInt(4000), TimeUnit.MILLISECONDS));
  }

  /** Empty if the attempt gets a clear answer. */
  private Optional<String> setbackOf(Sent run, boolean asEvents, int attempt)
      throws InterruptedException {
    try {
      Future<Report> answer = asEvents ? produce(run, attempt) : send(run);
      Report report = answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      return report.status() == Status.FAILED || report.has(Code.DEADLINE)
          ? Optional.of(report.counts().toString())
          : Optional.empty();
    } catch (KafkaException | ExecutionException | TimeoutException e) {
      Thread.sleep(1000);
      return Optional.of(e.toString());
    }
  }

  private Future<Report> produce(Sent run, int attempt) {
    try (OpenRun open = producer.open(run.feed(), run.run(), attempt)) {
      PartWriter rows = open.columns("id");
      run.values().forEach(rows::sendValues);
      Future<Report> report = open.finish();
      run.attempts().add(Integer.toString(attempt));
      return report;
    }
  }

  private Future<Report> send(Sent run) {
    Feed feed = feeds.get(run.feed());
    try (Delivery delivery =
        Delivery.of(
            feed, List.of(file(run)), new Delivery.Options(run.run(), null, Submission.by(null)))) {
      RunSender.Sent attempt = sender.send(feed, delivery);
      run.attempts().add(attempt.attempt().id());
      return attempt.report();
    }
  }

  private Path file(Sent run) {
    Path file = deployment.folder.resolve("files/" + run.run() + ".csv");
    return Files.exists(file) ? file : Workspace.write(file, run.csv());
  }

  @Override
  public void close() {
    threads.shutdownNow();
    producer.close();
    sender.close();
  }
}
