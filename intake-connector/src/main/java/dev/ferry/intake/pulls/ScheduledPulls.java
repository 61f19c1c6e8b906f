package dev.ferry.intake.pulls;

import dev.ferry.cluster.Futures;
import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Schedule;
import dev.ferry.intake.RunSender;
import dev.ferry.intake.sources.FeedSource;
import dev.ferry.report.Report;
import dev.ferry.stage.StageContext;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pulls a feed once for each slot of its schedule. The ledger says which slots are answered, so a
 * restart or another process goes on where this one stopped.
 */
public final class ScheduledPulls implements FeedSource {

  private static final Logger LOG = LoggerFactory.getLogger(ScheduledPulls.class);
  private static final Duration PAUSE = Duration.ofMillis(500);

  private final Feed feed;
  private final Schedule schedule;
  private final Clock clock;
  private final RunSender sender;
  private final Puller puller;
  private final LedgerTail<Instant> ledger;
  private @Nullable Instant answered;

  public ScheduledPulls(
      Feed feed,
      Schedule schedule,
      StageContext context,
      RunSender sender,
      Environment environment) {
    this.feed = feed;
    this.schedule = schedule;
    this.sender = sender;
    clock = context.clock();
    Path spool = context.stateDirectory().resolve("pulls");
    puller = new Puller(feed, context.cluster(), context.admin(), environment, spool);
    ledger =
        new LedgerTail<>(
            context.cluster(),
            context.admin(),
            feed.name(),
            Slots::answeredBy,
            BinaryOperator.maxBy(Comparator.naturalOrder()));
    answered = ledger.latest().orElse(null);
  }

  @Override
  public void poll() throws InterruptedException {
    Instant slot = Slots.due(schedule, answered, clock.instant()).orElse(null);
    if (slot == null) {
      Thread.sleep(PAUSE);
      return;
    }
    // The feed's last owner may have got its answer since this one began.
    if (ledger.latest().filter(latest -> !latest.isBefore(slot)).isEmpty()) {
      PullRequest request = new PullRequest(Slots.runOf(slot), false, null, "schedule", false);
      Report report = Futures.await(sender.send(feed, puller.prepare(request)).report());
      LOG.info("Pull {} of feed {}: {}", report.run(), feed.name(), report.status());
    }
    answered = slot;
  }
}
