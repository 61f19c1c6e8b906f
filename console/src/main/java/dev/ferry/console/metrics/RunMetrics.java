package dev.ferry.console.metrics;

import static dev.ferry.console.metrics.MetricsRoutes.gauge;
import static dev.ferry.console.metrics.MetricsRoutes.set;

import dev.ferry.console.index.FeedState;
import dev.ferry.console.index.RunIndex;
import dev.ferry.console.index.Summary;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Metrics of the deployed feeds. Counters count the whole ledger and are hidden until it has been
 * read, so a restart neither resets them nor loses the runs that were decided meanwhile.
 */
public final class RunMetrics {
  private static final List<Status> OUTCOMES =
      List.of(Status.ACCEPTED, Status.REJECTED, Status.DUPLICATE, Status.RETRACTED);
  private static final Duration[] BUCKETS =
      LongStream.of(100, 500, 2_000, 10_000, 60_000, 300_000, 1_800_000, 7_200_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final MultiGauge open =
      gauge(registry, "ferry.open.runs", "Runs that wait for rows or for their manifest");
  private final MultiGauge late =
      gauge(registry, "ferry.feed.late", "1 from a missed delivery until a run is accepted");
  private final MultiGauge acceptedAge =
      gauge(registry, "ferry.last.accepted.age.seconds", "Time since the last accepted run");
  private final MultiGauge alertAge =
      gauge(registry, "ferry.last.alert.age.seconds", "Time since the last alert with this code");
  private final MultiGauge targetLag =
      gauge(registry, "ferry.target.lag.runs", "Runs and retractions that a database lacks");

  private final RunIndex index;
  private final FeedVersions feeds;
  private final Clock clock;
  private final BooleanSupplier caughtUp;

  public RunMetrics(RunIndex index, FeedVersions feeds, Clock clock, BooleanSupplier caughtUp) {
    this.index = index;
    this.feeds = feeds;
    this.clock = clock;
    this.caughtUp = caughtUp;
  }

  /** Times a report of the ledger. One with no version may name any feed, so it gets no series. */
  public void time(Report outcome) {
    if (outcome.feedVersion() != null
        && outcome.receivedAt() != null
        && outcome.decidedAt() != null) {
      Timer.builder("ferry.time.to.outcome")
          .description("From an attempt's first data to its outcome")
          .tag("feed", outcome.feed())
          .serviceLevelObjectives(BUCKETS)
          .register(registry)
          .record(Duration.between(outcome.receivedAt(), outcome.decidedAt()));
    }
  }

  String scrape() {
    if (!caughtUp.getAsBoolean()) {
      return "";
    }
    List<Feed> deployed = feeds.all();
    Map<Tags, Integer> openRuns = new HashMap<>();
    Map<Tags, Integer> lateFeeds = new HashMap<>();
    Map<Tags, Long> ages = new HashMap<>();
    Map<Tags, Long> lags = new HashMap<>();
    for (Feed feed : deployed) {
      FeedState state = index.stateOf(feed.name());
      Tags tags = Tags.of("feed", feed.name());
      count("ferry.runs", "Attempts in the ledger", tags, state.runs());
      count("ferry.rows", "Rows of the attempts in the ledger", tags, state.rows());
      openRuns.put(tags, state.openRuns());
      lateFeeds.put(tags, feed.schedule() != null && state.late() ? 1 : 0);
      if (state.lastAccepted() != null) {
        ages.put(tags, ageOf(state.lastAccepted()));
      }
      index.targetsOf(feed).forEach(lag -> lags.put(tags.and("target", lag.name()), lag.lag()));
    }
    set(open, openRuns);
    set(late, lateFeeds);
    set(acceptedAge, ages);
    set(targetLag, lags);
    set(alertAge, alertAges(deployed));
    return registry.scrape();
  }

  /** Each series starts at 0, or Prometheus would miss a feed's first rejection. */
  private void count(String name, String help, Tags feed, Map<Status, Long> totals) {
    for (Status outcome : OUTCOMES) {
      Counter counter =
          Counter.builder(name)
              .description(help)
              .tags(feed.and("outcome", outcome.toString()))
              .register(registry);
      counter.increment(totals.getOrDefault(outcome, 0L) - counter.count());
    }
  }

  /** Ages, because alerts expire, and a count of them that fell would look like a burst. */
  private Map<Tags, Long> alertAges(List<Feed> deployed) {
    Set<String> names = deployed.stream().map(Feed::name).collect(Collectors.toSet());
    Map<Tags, Long> ages = new HashMap<>();
    for (Summary alert : index.alerts()) {
      Tags feed = Tags.of("feed", names.contains(alert.feed()) ? alert.feed() : "");
      alert
          .counts()
          .forEach(
              count -> ages.putIfAbsent(feed.and("code", count.code().toString()), ageOf(alert)));
    }
    return ages;
  }

  private long ageOf(Summary report) {
    return Math.max(0, Duration.between(report.at(), clock.instant()).toSeconds());
  }
}
