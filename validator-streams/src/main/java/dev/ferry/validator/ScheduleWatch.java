package dev.ferry.validator;

import static java.util.Objects.requireNonNullElse;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FolderSource;
import dev.ferry.feeds.Schedule;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import dev.ferry.state.Store;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notices a slot of a feed's schedule that got no delivery. A delivery counts for a slot if it
 * comes within {@code within} after it, or before it but nearer to it than to the slot before.
 */
final class ScheduleWatch {
  private static final int SLOTS_PER_LOOK = 100;

  // After an outage, watermarks start again before a drop folder has been looked at.
  private static final Duration FOLDER_GRACE = Duration.ofSeconds(30);

  /**
   * How far one feed's slots have been judged.
   *
   * @param judgedTo slots up to this moment are dealt with
   * @param afterSlot whether that moment is itself a slot
   * @param met the slots after it that have their delivery
   * @param overdueSince when a drop folder's next slot was first seen to be over
   */
  private record State(
      String version,
      Instant judgedTo,
      boolean afterSlot,
      List<Instant> met,
      @Nullable Instant overdueSince) {}

  private final Store store;
  private final Clock clock;

  ScheduleWatch(Store store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  void arrived(Feed feed, Instant at) {
    Schedule schedule = feed.schedule();
    if (schedule == null) {
      return;
    }
    State state = store.read(key(feed), State.class).orElse(fresh(feed, at));
    Instant previous = state.afterSlot ? state.judgedTo : null;
    Instant slot = schedule.nextAfter(state.judgedTo).orElse(null);
    // A file may have lain in its folder since the slot, so it counts until the slot is judged.
    boolean mayHaveWaited = feed.source() instanceof FolderSource;
    while (slot != null
        && (state.met.contains(slot)
            || (!mayHaveWaited && at.isAfter(slot.plus(schedule.within()))))) {
      previous = slot;
      slot = schedule.nextAfter(slot).orElse(null);
    }
    if (slot != null && (previous == null || !at.isBefore(halfway(previous, slot)))) {
      List<Instant> met = new ArrayList<>(state.met);
      met.add(slot);
      store.write(
          key(feed),
          new State(state.version, state.judgedTo, state.afterSlot, met, state.overdueSince));
    }
  }

  /** The reports for the feed's slots that have ended by this watermark with no delivery. */
  List<Report> missing(Feed feed, Instant now) {
    Schedule schedule = feed.schedule();
    State stored = store.read(key(feed), State.class).orElse(null);
    if (schedule == null) {
      if (stored != null) {
        store.delete(key(feed));
      }
      return List.of();
    }
    State state = stored != null ? follow(stored, feed, schedule) : fresh(feed, clock.instant());
    List<Report> missing = new ArrayList<>();
    for (int looked = 0; looked < SLOTS_PER_LOOK; looked++) {
      Instant slot = schedule.nextAfter(state.judgedTo).orElse(null);
      if (slot == null || !now.isAfter(slot.plus(schedule.within()))) {
        state = new State(state.version, state.judgedTo, state.afterSlot, state.met, null);
        break;
      }
      if (!state.met.contains(slot)) {
        Instant since = requireNonNullElse(state.overdueSince, now);
        if (feed.source() instanceof FolderSource && now.isBefore(since.plus(grace(schedule)))) {
          state = new State(state.version, state.judgedTo, state.afterSlot, state.met, since);
          break;
        }
        missing.add(report(feed, schedule, slot));
      }
      List<Instant> later = state.met.stream().filter(slot::isBefore).toList();
      state = new State(state.version, slot, true, later, state.overdueSince);
    }
    if (!state.equals(stored)) {
      store.write(key(feed), state);
    }
    return List.copyOf(missing);
  }

  /** A changed schedule has no slots in the past but those that are still running. */
  private State follow(State state, Feed feed, Schedule schedule) {
    if (state.version.equals(feed.version())) {
      return state;
    }
    Instant running = clock.instant().minus(schedule.within());
    return running.isAfter(state.judgedTo)
        ? new State(feed.version(), running, false, state.met, null)
        : new State(feed.version(), state.judgedTo, state.afterSlot, state.met, null);
  }

  private static State fresh(Feed feed, Instant from) {
    return new State(feed.version(), from, false, List.of(), null);
  }

  private static Report report(Feed feed, Schedule schedule, Instant slot) {
    String message =
        "a delivery was due at %s, but none arrived by %s"
            .formatted(local(slot, schedule), local(slot.plus(schedule.within()), schedule));
    return Report.builder(feed.name(), "missing-" + slot, "1", Status.REJECTED)
        .feedVersion(feed.version())
        .owner(feed.owner())
        .mode(feed.mode())
        .deadline(slot.plus(schedule.within()))
        .findings(Findings.of(Diagnostic.of(Step.VALIDATE, Code.RUN_MISSING, message)))
        .build();
  }

  private static OffsetDateTime local(Instant moment, Schedule schedule) {
    return moment.atZone(schedule.zone()).toOffsetDateTime();
  }

  private static Duration grace(Schedule schedule) {
    return Collections.min(List.of(FOLDER_GRACE, schedule.within()));
  }

  private static Instant halfway(Instant from, Instant to) {
    return from.plus(Duration.between(from, to).dividedBy(2));
  }

  private static String key(Feed feed) {
    return "schedule/" + feed.name();
  }
}
