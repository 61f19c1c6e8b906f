package dev.ferry.console.api;

import dev.ferry.console.index.FeedState;
import dev.ferry.console.index.ReportId;
import dev.ferry.console.index.RunIndex;
import dev.ferry.console.index.Summary;
import dev.ferry.console.index.TargetLag;
import dev.ferry.feeds.Feed;
import dev.ferry.feeds.Schedule;
import dev.ferry.report.Mode;
import dev.ferry.report.Status;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feed at a glance.
 *
 * @param nextDue the next slot of its schedule that has no delivery
 * @param dueBy when that slot counts as missed
 * @param recent its last outcomes, oldest first
 */
record FeedView(
    String name,
    String version,
    @Nullable String owner,
    Mode mode,
    long maxBytes,
    @Nullable Summary last,
    @Nullable Instant lastAcceptedAt,
    boolean late,
    @Nullable Instant nextDue,
    @Nullable Instant dueBy,
    int openRuns,
    List<TargetLag> targets,
    List<Point> recent,
    @Nullable String definition) {

  record Point(ReportId id, String run, Status status, long rows, Instant at) {}

  static FeedView of(Feed feed, RunIndex index, Instant now, boolean withDefinition) {
    FeedState state = index.stateOf(feed.name());
    Schedule schedule = feed.schedule();
    Instant due = schedule == null ? null : state.nextDue(schedule, now).orElse(null);
    return new FeedView(
        feed.name(),
        feed.version(),
        feed.owner(),
        feed.mode(),
        feed.capacity().maxBytes(),
        state.recent().isEmpty() ? null : state.recent().getFirst(),
        state.lastAccepted() == null ? null : state.lastAccepted().at(),
        schedule != null && state.late(),
        due,
        schedule == null || due == null ? null : due.plus(schedule.within()),
        state.openRuns(),
        index.targetsOf(feed),
        state.recent().stream()
            .sorted(Comparator.comparing(Summary::id).reversed())
            .map(run -> new Point(run.id(), run.run(), run.status(), run.rows(), run.at()))
            .toList(),
        withDefinition ? feed.definition() : null);
  }
}
