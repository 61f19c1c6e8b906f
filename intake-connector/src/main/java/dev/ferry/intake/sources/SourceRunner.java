package dev.ferry.intake.sources;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.feeds.Environment;
import dev.ferry.feeds.Feed;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one feed's source going on a thread of its own, through failures and new versions. */
final class SourceRunner {
  private static final Logger LOG = LoggerFactory.getLogger(SourceRunner.class);
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  /** A run that is cut off stays open until its deadline, so a short one is let finish. */
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(3);

  private final Function<Feed, Optional<FeedSource>> sources;
  private final Environment environment;
  private final Thread thread;
  private volatile Feed latest;
  private volatile boolean stopping;
  private volatile @Nullable String problem;
  private Duration pause = FIRST_PAUSE;

  private SourceRunner(
      Feed feed, Function<Feed, Optional<FeedSource>> sources, Environment environment) {
    this.sources = sources;
    this.environment = environment;
    latest = feed;
    thread =
        Thread.ofPlatform().daemon().name("ferry-source-" + feed.name()).unstarted(this::keepGoing);
  }

  static SourceRunner start(
      Feed feed, Function<Feed, Optional<FeedSource>> sources, Environment environment) {
    SourceRunner runner = new SourceRunner(feed, sources, environment);
    runner.thread.start();
    return runner;
  }

  /** Moves to this version of the feed, once the run in hand has its report. */
  synchronized void follow(Feed feed) {
    if (!feed.version().equals(latest.version())) {
      latest = feed;
      notifyAll();
    }
  }

  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  static void stop(Collection<SourceRunner> runners) throws InterruptedException {
    runners.forEach(SourceRunner::askToStop);
    try {
      awaitEnd(runners);
    } finally {
      runners.forEach(runner -> runner.thread.interrupt());
    }
    awaitEnd(runners);
  }

  private static void awaitEnd(Collection<SourceRunner> runners) throws InterruptedException {
    long end = System.nanoTime() + STOP_PATIENCE.toNanos();
    for (SourceRunner runner : runners) {
      TimeUnit.NANOSECONDS.timedJoin(runner.thread, end - System.nanoTime());
    }
  }

  private synchronized void askToStop() {
    stopping = true;
    notifyAll();
  }

  private void keepGoing() {
    try {
      while (!stopping) {
        run(latest);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void run(Feed feed) throws InterruptedException {
    try (FeedSource source = sources.apply(feed).orElse(null)) {
      while (isCurrent(feed)) {
        if (source == null) {
          problem = null;
          rest(feed, LONGEST_PAUSE);
        } else {
          source.poll();
        }
        problem = null;
        pause = FIRST_PAUSE;
      }
    } catch (IOException | RuntimeException | Error e) {
      if (!stopping) {
        fail(feed, e);
      }
    }
  }

  private void fail(Feed feed, Throwable failure) throws InterruptedException {
    // Paths and URLs may come from the environment, so the exception is not logged as it is.
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    LOG.error(
        "The source of feed {} failed: {}", feed.name(), environment.redact(trace.toString()));
    String cause = requireNonNullElse(failure.getMessage(), failure.toString());
    problem = "the source of feed " + feed.name() + " failed: " + environment.redact(cause);
    rest(feed, pause);
    pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
  }

  private synchronized void rest(Feed feed, Duration time) throws InterruptedException {
    long end = System.nanoTime() + time.toNanos();
    while (isCurrent(feed) && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
  }

  private boolean isCurrent(Feed feed) {
    return !stopping && feed.version().equals(latest.version());
  }
}
