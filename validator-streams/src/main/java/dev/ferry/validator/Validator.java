package dev.ferry.validator;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import dev.ferry.state.EventTime;
import dev.ferry.state.ExpiringEntries;
import dev.ferry.state.StageCore;
import dev.ferry.state.Store;
import dev.ferry.validator.WindowState.Phase;
import dev.ferry.wire.Alerts;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Envelope;
import dev.ferry.wire.Message;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.Message.Watermark;
import dev.ferry.wire.Seal;
import dev.ferry.wire.TypedChunk;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The validator of one partition: typed chunks and manifests in, staged chunks and verdicts out.
 * Time is the least watermark, so a backlog or an outage makes no run late.
 */
public final class Validator implements StageCore {
  private static final String FORMAT_KEY = "format";
  private static final int FORMAT = 1;
  private static final String LAST_WINDOW_KEY = "last-window";
  private static final Duration LISTED_AFTER = Duration.ofSeconds(1);

  /** What is remembered of a closed attempt, for as long again as its deadline. */
  private enum Marker {
    /** More events may be the run sent again. */
    CLOSED,
    /** More events are late, and nobody has been told yet. */
    REJECTED,
    /**
     * As REJECTED, but told. Only the writer knows whether the attempt was accepted earlier still.
     */
    ALERTED,
    /** Whatever else comes is dropped. */
    SILENT
  }

  private final Store store;
  private final FeedVersions feeds;
  private final Predicate<String> ownsFeed;
  private final Observer observer;
  private final Reception reception;
  private final EventTime time;
  private final ExpiringEntries markers;
  private final ScheduleWatch schedules;
  private final Map<Attempt, Window> open = new LinkedHashMap<>();
  private final Map<String, Integer> openByFeed = new HashMap<>();
  private final WorkQueue queue = new WorkQueue();
  private long lastWindow;

  /**
   * Carries on from what is in the store.
   *
   * @param ownsFeed whether a feed's runs come to this partition, for watching its schedule
   */
  public Validator(
      Store store, FeedVersions feeds, Predicate<String> ownsFeed, Clock clock, Observer observer) {
    this.store = store;
    this.feeds = feeds;
    this.ownsFeed = ownsFeed;
    this.observer = observer;
    reception = new Reception(observer);
    time = new EventTime(store);
    markers = new ExpiringEntries(store, "closed");
    schedules = new ScheduleWatch(store, clock);
    int format = store.read(FORMAT_KEY, Integer.class).orElse(FORMAT);
    if (format != FORMAT) {
      throw new IllegalStateException(
          "the validator's state has format " + format + ", from a newer release");
    }
    lastWindow = store.read(LAST_WINDOW_KEY, Long.class).orElse(0L);
    for (Window window : Window.restore(store, feeds)) {
      if (window.state.phase == Phase.OPEN) {
        register(window);
      }
      if (window.state.ticket != 0) {
        queue.restore(window);
      }
    }
  }

  @Override
  public void accept(Message message, Consumer<Message> out) {
    switch (message) {
      case Watermark watermark -> advance(watermark, out);
      case Message.OfAttempt piece ->
          windowFor(piece.envelope(), out).ifPresent(window -> take(window, piece, out));
      case Message.Retraction _, Verdict _ -> out.accept(message);
    }
  }

  @Override
  public boolean work(Consumer<Message> out) {
    if (!queue.isEmpty()) {
      queue.serve(window -> step(window, out));
    }
    return !queue.isEmpty();
  }

  private Optional<Window> windowFor(Envelope envelope, Consumer<Message> out) {
    Attempt attempt = envelope.attempt();
    if (open.containsKey(attempt)) {
      return Optional.of(open.get(attempt));
    }
    Feed feed = feeds.version(envelope.pinnedVersion());
    Marker marker = markers.get(attempt.key()).map(Marker::valueOf).orElse(null);
    if (marker == Marker.REJECTED) {
      out.accept(Verdict.of(Alerts.lateEvents(attempt, feed.owner())));
      mark(attempt, feed, Marker.ALERTED, envelope.receivedAt());
    } else if (marker == Marker.SILENT) {
      return Optional.empty();
    }
    if (lastWindow == 0) {
      store.write(FORMAT_KEY, FORMAT);
    }
    store.write(LAST_WINDOW_KEY, ++lastWindow);
    Window window = new Window(store, new WindowState(lastWindow, envelope, marker != null), feed);
    window.state.alerted = marker == Marker.REJECTED || marker == Marker.ALERTED;
    register(window);
    if (marker == null) {
      schedules.arrived(feed, envelope.receivedAt());
      int allowed = feed.capacity().maxOpenRuns();
      if (openByFeed.getOrDefault(feed.name(), 0) > allowed) {
        String message =
            "the feed already has the %s open runs that capacity.maxOpenRuns allows"
                .formatted(allowed);
        close(window, Findings.of(Reception.overCapacity(message)));
        return Optional.empty();
      }
    }
    return Optional.of(window);
  }

  private void take(Window window, Message.OfAttempt piece, Consumer<Message> out) {
    // After an outage, late events are ahead of the watermark that will close their window.
    if (!window.state.repeat && piece.envelope().receivedAt().isAfter(window.deadline())) {
      return;
    }
    Optional<Diagnostic> refusal;
    if (!window.feed.version().equals(piece.envelope().feedVersion())) {
      String message = "the normalizer lost this attempt's feed version; send the run again";
      refusal = Optional.of(Diagnostic.of(Step.VALIDATE, Code.STAGING_LOST, message));
    } else if (piece instanceof Seal seal) {
      refusal = reception.take(window, seal);
    } else {
      refusal = reception.take(window, (TypedChunk) piece, out);
    }
    if (refusal.isPresent()) {
      close(window, Findings.of(refusal.get()));
    } else if (window.parts().stream().anyMatch(part -> part.progress.hasWork())) {
      queue.add(window);
      window.save();
    } else if (window.isWhole()) {
      close(window, null);
    } else {
      window.save();
    }
  }

  /** Returns whether the window has more to do. */
  private boolean step(Window window, Consumer<Message> out) {
    WindowState state = window.state;
    if (state.phase == Phase.OPEN && !reception.settleSome(window, out)) {
      Optional<Diagnostic> overload = Reception.overload(window);
      if (overload.isPresent() || window.isWhole()) {
        close(window, overload.map(Findings::of).orElse(null));
        return true;
      }
      state.ticket = 0;
    } else if (state.phase == Phase.CHECKING) {
      new Closing(window, observer).step().ifPresent(verdict -> conclude(window, verdict, out));
    }
    if (state.phase == Phase.CLEARING && window.clearSome()) {
      return false;
    }
    window.save();
    return state.ticket != 0;
  }

  private void conclude(Window window, Verdict verdict, Consumer<Message> out) {
    out.accept(verdict);
    window.state.phase = Phase.CLEARING;
    if (window.isOfEvents()
        && !window.state.repeat
        && verdict.report().status() == Status.REJECTED) {
      // A run that is refused for its size is still arriving, which is no news.
      Marker marker =
          verdict.report().has(Code.CAPACITY) && window.state.refusal != null
              ? Marker.SILENT
              : Marker.REJECTED;
      mark(window.attempt(), window.feed, marker, window.state.envelope.receivedAt());
    }
  }

  private void close(Window window, @Nullable Findings refusal) {
    open.remove(window.attempt());
    if (!window.state.repeat) {
      openByFeed.merge(window.feed.name(), -1, Integer::sum);
    }
    window.state.phase = Phase.CHECKING;
    window.state.refusal = refusal;
    queue.add(window);
    window.save();
    // Nothing follows the seal of a file or a pull, so that leaves no marker.
    if (!window.state.repeat && (window.isOfEvents() || refusal != null)) {
      Marker marker = window.isOfEvents() && refusal == null ? Marker.CLOSED : Marker.SILENT;
      mark(window.attempt(), window.feed, marker, window.state.envelope.receivedAt());
    }
  }

  private void register(Window window) {
    open.put(window.attempt(), window);
    if (!window.state.repeat) {
      openByFeed.merge(window.feed.name(), 1, Integer::sum);
    }
  }

  private void mark(Attempt attempt, Feed feed, Marker marker, Instant heardAt) {
    Instant from = Collections.max(List.of(heardAt, time.now()));
    markers.put(attempt.key(), marker.name(), from.plus(feed.manifest().deadline()));
  }

  private void advance(Watermark watermark, Consumer<Message> out) {
    Instant before = time.now();
    time.advance(watermark);
    Instant now = time.now();
    if (!now.isAfter(before)) {
      return;
    }
    for (Window window : List.copyOf(open.values())) {
      if (window.state.ticket == 0 && now.isAfter(window.deadline())) {
        close(window, Findings.of(Shortfall.atDeadline(window)));
      } else if (!window.state.repeat
          && now.isAfter(window.state.envelope.receivedAt().plus(LISTED_AFTER))) {
        list(window, out);
      }
    }
    markers.sweep(now);
    for (Feed feed : feeds.all()) {
      if (ownsFeed.test(feed.name())) {
        schedules.missing(feed, now).forEach(report -> out.accept(Verdict.of(report)));
      }
    }
  }

  private void list(Window window, Consumer<Message> out) {
    long pieces =
        1
            + window.seal().stream().count()
            + window.parts().stream().mapToLong(p -> p.progress.arrived()).sum();
    if (pieces != window.state.listing) {
      window.state.listing = pieces;
      window.save();
      out.accept(Verdict.of(new Reporter(window).open()));
    }
  }
}
