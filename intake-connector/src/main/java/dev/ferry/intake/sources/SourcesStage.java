package dev.ferry.intake.sources;

import static java.util.stream.Collectors.joining;

import dev.ferry.cluster.Futures;
import dev.ferry.cluster.Topics;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FolderSource;
import dev.ferry.feeds.PullSource;
import dev.ferry.feeds.Schedule;
import dev.ferry.intake.RunSender;
import dev.ferry.intake.folder.DropFolder;
import dev.ferry.intake.pulls.ScheduledPulls;
import dev.ferry.stage.Lease;
import dev.ferry.stage.PartitionOwner;
import dev.ferry.stage.Stage;
import dev.ferry.stage.StageContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs the sources of the feeds on the intake partitions that this process owns. */
public final class SourcesStage implements Stage {
  private static final Duration FEED_CHECK_INTERVAL = Duration.ofMillis(500);

  private final StageContext context;
  private final Environment environment = Environment.ofProcess();
  private final PartitionOwner owner;
  private @Nullable RunSender sender;

  private SourcesStage(StageContext context) {
    this.context = context;
    owner = PartitionOwner.start(context, "sources", context.topics().intake(), this::runSources);
  }

  public static Stage start(StageContext context) {
    return new SourcesStage(context);
  }

  private void runSources(Lease lease) throws InterruptedException {
    Map<String, SourceRunner> runners = new TreeMap<>();
    try {
      lease.ready();
      do {
        for (Feed feed : context.feeds().all()) {
          if (runners.containsKey(feed.name())) {
            runners.get(feed.name()).follow(feed);
          } else if (feed.source() != null
              && Topics.partitionOf(feed.name(), context.partitions()) == lease.partition()) {
            runners.put(feed.name(), SourceRunner.start(feed, this::open, environment));
          }
        }
        String problems =
            runners.values().stream()
                .flatMap(runner -> runner.problem().stream())
                .collect(joining("; "));
        lease.report(problems.isEmpty() ? null : problems);
      } while (lease.pause(FEED_CHECK_INTERVAL));
    } finally {
      SourceRunner.stop(runners.values());
    }
  }

  /** Empty if this version of the feed has nothing that runs by itself. */
  private Optional<FeedSource> open(Feed feed) {
    if (feed.source() instanceof FolderSource folder) {
      RunSender shared = sender();
      return Optional.of(
          new DropFolder(
              feed,
              folder,
              Path.of(environment.resolve(folder.folder())),
              input -> Futures.await(shared.send(feed, input).report()),
              context.clock()));
    }
    Schedule schedule = feed.schedule();
    if (feed.source() instanceof PullSource && schedule != null) {
      return Optional.of(new ScheduledPulls(feed, schedule, context, sender(), environment));
    }
    return Optional.empty();
  }

  /** Made on first use, as many pipelines have no source at all. */
  private synchronized RunSender sender() {
    if (sender == null) {
      sender = new RunSender(context.cluster(), context.clock());
    }
    return sender;
  }

  @Override
  public boolean isReady() {
    return owner.isReady();
  }

  @Override
  public Optional<String> problem() {
    return owner.problem();
  }

  @Override
  public void close() {
    owner.close();
    synchronized (this) {
      if (sender != null) {
        sender.close();
      }
    }
  }
}
