package dev.ferry.writer.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ferry.feeds.Feed;
import dev.ferry.feeds.FeedVersions;
import dev.ferry.report.Code;
import dev.ferry.report.Diagnostic;
import dev.ferry.report.Findings;
import dev.ferry.report.Mode;
import dev.ferry.report.Origin;
import dev.ferry.report.Report;
import dev.ferry.report.ReportBuilder;
import dev.ferry.report.Status;
import dev.ferry.report.Step;
import dev.ferry.wire.Alerts;
import dev.ferry.wire.Attempt;
import dev.ferry.wire.Message.Retraction;
import dev.ferry.wire.Message.Verdict;
import dev.ferry.wire.Submission;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Decides an attempt's outcome from its verdict and the ledger. It changes nothing. */
public final class Judge {
  private final Ledger ledger;
  private final FeedVersions feeds;

  public Judge(Ledger ledger, FeedVersions feeds) {
    this.ledger = ledger;
    this.feeds = feeds;
  }

  /**
   * The report for a {@code valid} or {@code rejected} verdict; none if it is about stray pieces of
   * an attempt that has its outcome.
   *
   * @param obstacle says why the staged rows cannot be published, if they cannot
   */
  public Optional<Report> decide(Verdict verdict, Supplier<Optional<Diagnostic>> obstacle) {
    Report report = verdict.report();
    Status earlier = ledger.firstOutcome(verdict.attempt()).orElse(null);
    boolean events = report.origin() == Origin.EVENTS;
    if (earlier == Status.REJECTED && events) {
      return verdict.alerted()
          ? Optional.empty()
          : Optional.of(Alerts.lateEvents(verdict.attempt(), report.owner()));
    }
    if (earlier != null && (!events || report.digest() == null)) {
      return Optional.empty();
    }
    Optional<AcceptedRun> accepted = acceptedBefore(verdict);
    if (accepted.isPresent()) {
      return Optional.of(replay(verdict, accepted.get()));
    }
    if (report.status() == Status.REJECTED) {
      return Optional.of(report);
    }
    return Optional.of(
        objection(verdict)
            .or(obstacle)
            .map(fault -> rejected(report, fault))
            .orElseGet(() -> accepted(verdict)));
  }

  /** The validator forgets attempts, so it may call events late whose attempt was accepted. */
  public boolean isFalseAlarm(Verdict alert) {
    return alert.report().has(Code.LATE_EVENTS)
        && ledger
            .firstOutcome(alert.attempt())
            .filter(status -> status != Status.REJECTED)
            .isPresent();
  }

  /** The report for a request to withdraw a run; none if it has been answered. */
  public Optional<Report> decide(Retraction retraction) {
    Attempt attempt = retraction.attempt();
    if (ledger.firstOutcome(attempt).isPresent()) {
      return Optional.empty();
    }
    Optional<Feed> feed = feeds.current(attempt.feed());
    ReportBuilder report =
        attempt
            .report(Status.RETRACTED)
            .owner(feed.map(Feed::owner).orElse(null))
            .mode(feed.map(Feed::mode).orElse(null))
            .reason(retraction.reason())
            .submitter(retraction.submitter())
            .receivedAt(retraction.receivedAt());
    return Optional.of(
        notInHistory(attempt.feed(), attempt.run(), "retracted")
            .map(fault -> rejected(report.build(), fault))
            .orElseGet(() -> report.sequence(ledger.nextSequence(attempt.feed())).build()));
  }

  private Optional<AcceptedRun> acceptedBefore(Verdict verdict) {
    Report report = verdict.report();
    String digest = report.digest();
    if (digest == null) {
      return Optional.empty();
    }
    Optional<AcceptedRun> sameBytes =
        verdict.submission().runIdDerived()
            ? ledger.withContent(report.feed(), digest)
            : Optional.empty();
    return sameBytes.or(() -> ledger.run(report.feed(), report.run()));
  }

  private Report replay(Verdict verdict, AcceptedRun accepted) {
    Report report = verdict.report();
    String run = accepted.run();
    if (!accepted.digest().equals(report.digest())) {
      return rejected(
          report,
          fault(
              Code.RUN_CONFLICT,
              "run %s was accepted with other content, and an accepted run is final. Send this under a new run ID; to correct that run, add --supersedes %s"
                  .formatted(run, run)));
    }
    if (report.supersedes() != null && !report.supersedes().equals(accepted.supersedes())) {
      return rejected(
          report,
          fault(
              Code.RUN_CONFLICT,
              "this content was accepted as run %s; a correction needs a new --run-id"
                  .formatted(run)));
    }
    boolean overtaken = !ledger.latest(report.feed()).equals(Optional.of(accepted));
    if (verdict.submission().runIdDerived() && report.mode() != Mode.APPEND && overtaken) {
      return rejected(
          report,
          fault(
              Code.STALE_RUN,
              "these are the bytes of run %s, which is no longer the latest. If you mean to go back to them, give a new --run-id"
                  .formatted(run)));
    }
    List<String> notes = new ArrayList<>();
    if (accepted.withdrawal() != null) {
      notes.add(
          "run %s %s; to publish its rows again, give a new run ID"
              .formatted(run, accepted.withdrawal()));
    }
    return report.toBuilder()
        .status(Status.DUPLICATE)
        .duplicateOf(run)
        .findings(Findings.NONE)
        .notes(notes)
        .build();
  }

  private Optional<Diagnostic> objection(Verdict verdict) {
    Report report = verdict.report();
    Submission.CursorMove cursor = verdict.submission().cursor();
    if (cursor != null && !Objects.equals(cursor.expected(), ledger.cursor(report.feed()))) {
      return Optional.of(
          fault(Code.STALE_RUN, "another pull moved the cursor while this one ran; pull again"));
    }
    String supersedes = report.supersedes();
    Optional<Diagnostic> uncorrectable =
        supersedes == null
            ? Optional.empty()
            : notInHistory(report.feed(), supersedes, "superseded");
    if (uncorrectable.isPresent() || report.mode() != Mode.REPLACE) {
      return uncorrectable;
    }
    return ledger
        .latest(report.feed())
        .filter(current -> supersedes == null || supersedes.equals(current.run()))
        .flatMap(current -> objectionToReplacing(current, verdict));
  }

  private Optional<Diagnostic> objectionToReplacing(AcceptedRun current, Verdict verdict) {
    Report report = verdict.report();
    Instant asOf = requireNonNullElse(report.asOf(), report.receivedAt());
    if (report.supersedes() == null && asOf.isBefore(current.asOf())) {
      return Optional.of(
          fault(
              Code.STALE_RUN,
              "this run is as of %s, but the feed's current run, %s, is as of %s"
                  .formatted(asOf, current.run(), current.asOf())));
    }
    double maxShrink = feeds.version(requireNonNull(report.feedVersion())).capacity().maxShrink();
    BigDecimal allowedLoss = BigDecimal.valueOf(maxShrink).multiply(new BigDecimal(current.rows()));
    if (new BigDecimal(current.rows() - report.rows()).compareTo(allowedLoss) > 0
        && !verdict.submission().allowShrink()) {
      return Optional.of(
          fault(
              Code.CAPACITY,
              "%s rows would replace the %s of run %s, a larger drop than maxShrink (%s) allows. If that is right, send it with --allow-shrink"
                  .formatted(report.rows(), current.rows(), current.run(), maxShrink)));
    }
    return Optional.empty();
  }

  private Optional<Diagnostic> notInHistory(String feed, String run, String wish) {
    Optional<AcceptedRun> accepted = ledger.run(feed, run);
    Optional<String> why =
        accepted.isEmpty()
            ? Optional.of("was never accepted")
            : accepted.map(AcceptedRun::withdrawal);
    return why.map(
        it -> fault(Code.RUN_CONFLICT, "run %s cannot be %s: it %s".formatted(run, wish, it)));
  }

  private Report accepted(Verdict verdict) {
    Submission.CursorMove cursor = verdict.submission().cursor();
    return verdict.report().toBuilder()
        .status(Status.ACCEPTED)
        .sequence(ledger.nextSequence(verdict.report().feed()))
        .cursor(cursor == null ? null : cursor.next())
        .build();
  }

  private static Report rejected(Report report, Diagnostic fault) {
    return report.toBuilder().status(Status.REJECTED).findings(Findings.of(fault)).build();
  }

  private static Diagnostic fault(Code code, String message) {
    return Diagnostic.of(Step.WRITE, code, message);
  }
}
